import { hasMasks } from '../../../markdown/cards/occlusion.ts';
import { needsListening } from '../../../markdown/cards/speech.ts';
import { mayProbe, type Phase } from '../../proctor/phase.ts';
import type { QuizState } from '../../proctor/state.ts';

export const PASS_ON_ANSWER = 'wait for the learner, then pass their words to `proctor answer`';
const MASKS_NEED_THE_PAGE =
  'This question is a mask over a picture, and the bare picture shows its answer, so do not show or describe it. Have the learner answer it in the page (`lstack serve`), or start again with `--replace --no-images`.';
const SPEECH_NEEDS_THE_PAGE =
  'This question is to be heard, so do not print the words in its `[anki:tts]` tag. Have the learner answer it in the page (`lstack serve`), or start again with `--replace --no-images`.';
const WORK_OUT_DIAGRAM =
  "First run the standard algorithm as `guidance` says, never judge from memory, and say that the instructor's convention wins.";

export function nextStep(quiz: QuizState, phase: Phase): string {
  switch (phase.name) {
    case 'slots': {
      const slots = phase.open.map(({ item }) => item).join(', ');
      return `Write a question with its answer for each open slot (${slots}), unlike any \`other_prompts\`, and send them to \`proctor add -\` as JSON.`;
    }
    case 'prediction':
      return 'Ask what share they expect to get right, then run `proctor predict 0.7`, or `proctor predict none` if they decline.';
    case 'ready':
      return quiz.current === null
        ? 'Run `proctor next` for the first question.'
        : 'Give the feedback, then run `proctor next`.';
    case 'question':
      if (hasMasks(phase.item.question.prompt)) return MASKS_NEED_THE_PAGE;
      if (needsListening(phase.item.question.prompt)) return SPEECH_NEEDS_THE_PAGE;
      return `Ask this one question, ${PASS_ON_ANSWER}.`;
    case 'reason':
      return 'Ask for a one-line reason, and pass it to `proctor answer`. Do not say yet whether they are right.';
    case 'confidence':
      return quiz.conduct.confidence === 'sure'
        ? 'Ask "sure or not sure?", then run `proctor confidence sure` or `proctor confidence unsure`.'
        : 'Ask how sure they are, from 1 (a guess) to 4 (certain), then run `proctor confidence N`.';
    case 'probe':
      return 'That is a miss on a topic they knew. Ask once what they read as what, and pass the reply to `proctor probe`.';
    case 'judging':
      return judgingStep(quiz, phase);
    case 'retry':
      return phase.item.attempts.length < 2
        ? `The question stays open. Give the gap, the explanation and a hint; ${PASS_ON_ANSWER}.`
        : 'Offer three choices: a hint (`proctor hint`), skip and archive it (`proctor skip`), or another try (`proctor answer`).';
    case 'done':
      return 'No question is left. Give any feedback that is owed, then run `proctor finish`.';
    case 'time_up':
      return 'Time is up, so the paper takes no more answers. Run `proctor hand-in`.';
    case 'expired':
      return `This quiz belongs to ${quiz.day}, so it can only be finished: run \`proctor finish\`.`;
    case 'finished':
      return 'This quiz is over. `proctor finish` previews its result again, and `proctor start` begins another.';
    case 'abandoned':
      return 'This quiz was abandoned, and its answers are kept. `proctor start` begins another.';
  }
}

function judgingStep(quiz: QuizState, { item, attempt }: Extract<Phase, { attempt: unknown }>): string {
  if (attempt.probe !== undefined) {
    return 'If the probe confirmed a misreading run `proctor grade slip`, else `proctor grade incorrect`.';
  }
  const judge = 'Judge the meaning of the answer against the key, then run `proctor grade correct|partial|incorrect`.';
  const grade = item.question.type === 'diagram' ? `${WORK_OUT_DIAGRAM} ${judge}` : judge;
  if (!mayProbe(quiz, item, attempt)) return grade;
  return `${grade} If it is a miss, first ask once what they read as what, before showing the key, and run \`proctor probe\`.`;
}
