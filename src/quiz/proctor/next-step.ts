import { LstackError } from '../../core/errors.ts';
import { hasReasonToCheck, lacksCause, mayProbe, type Phase } from './phase.ts';
import type { Quiz } from './state.ts';

const ANSWER = 'wait for the learner, then pass their words to `proctor answer`';
const CHECK_REASON = 'Read their reason: if it is wrong, run `proctor grade partial` instead of going on.';
const WORK_OUT_DIAGRAM =
  "First run the standard algorithm as `guidance` says, never judge from memory, and say that the instructor's convention wins.";

/** One plain line that tells whoever drives the quiz what to do now. */
export function nextStep(quiz: Quiz, phase: Phase): string {
  const step = (quiz.paper && stepOnPaper(quiz.paper, phase)) ?? stepIn(quiz, phase);
  if (phase.name !== 'ready' && phase.name !== 'done') return step;
  if (hasReasonToCheck(quiz)) return `${CHECK_REASON} ${step}`;
  if (!lacksCause(quiz)) return step;
  const verdict = quiz.current?.attempts.at(-1)?.verdict?.verdict;
  return `First mark the miss: \`proctor grade ${verdict} --cause gap|misconception\`. ${step}`;
}

function stepOnPaper({ begunAt, isHandedIn }: NonNullable<Quiz['paper']>, phase: Phase): string | null {
  if (phase.name === 'judging') {
    return 'Judge `given` against the key, then run `proctor grade correct|partial|incorrect`, with `--marks` for part marks.';
  }
  if (phase.name === 'question') return `Show it with its marks and the time left, and give no help; ${ANSWER}.`;
  if (phase.name === 'ready') {
    return begunAt === null
      ? 'Tell the notes. When they are ready, `proctor next` starts the clock.'
      : 'Give no feedback. Run `proctor next`.';
  }
  if (phase.name !== 'done') return null;
  if (isHandedIn) return 'The paper is marked. Run `proctor finish`.';
  return 'That was the last question. They may go back to any (`proctor next --number N`); then run `proctor hand-in`.';
}

function stepIn(quiz: Quiz, phase: Phase): string {
  switch (phase.name) {
    case 'slots': {
      const slots = phase.open.map(({ item }) => item).join(', ');
      return `Write a question with its answer for each open slot (${slots}), and send them to \`proctor add -\` as JSON.`;
    }
    case 'prediction':
      return 'Ask what share they expect to get right, then run `proctor predict 0.7`, or `proctor predict none` if they decline.';
    case 'ready':
      return quiz.current === null
        ? 'Run `proctor next` for the first question.'
        : 'Give the feedback, then run `proctor next`.';
    case 'question':
      return quiz.conduct.review
        ? `Show this card; ${ANSWER}. If they only want to see the back, run \`proctor reveal\`.`
        : `Ask this one question, ${ANSWER}.`;
    case 'reason':
      return 'Ask for a one-line reason, and pass it to `proctor answer`. Do not say yet whether they are right.';
    case 'confidence':
      return quiz.conduct.confidence === 'sure'
        ? 'Ask "sure or not sure?", then run `proctor confidence sure` or `proctor confidence unsure`.'
        : 'Ask how sure they are, from 1 (a guess) to 4 (certain), then run `proctor confidence N`.';
    case 'probe':
      return 'That is a miss on a node they knew. Ask once what they read as what, and pass the reply to `proctor probe`.';
    case 'judging':
      return judgingStep(quiz, phase);
    case 'retry':
      return phase.item.attempts.length < 2
        ? `The question stays open. Give the gap, the explanation and a hint; ${ANSWER}.`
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

function judgingStep(quiz: Quiz, { item, attempt }: Extract<Phase, { attempt: unknown }>): string {
  if (attempt.probe !== undefined) {
    return 'If the probe confirmed a misreading run `proctor grade slip`, else `proctor grade incorrect`.';
  }
  if (quiz.conduct.review && attempt.text === '') {
    return 'Show the key and ask how it went, then run `proctor grade again|hard|good|easy`.';
  }
  const judge = 'Judge the meaning of the answer against the key, then run `proctor grade correct|partial|incorrect`.';
  const grade = item.question.type === 'diagram' ? `${WORK_OUT_DIAGRAM} ${judge}` : judge;
  if (!mayProbe(quiz, item, attempt)) return grade;
  return `${grade} If it is a miss, first ask once what they read as what, before showing the key, and run \`proctor probe\`.`;
}

export function outOfOrder(what: string, quiz: Quiz, phase: Phase): LstackError {
  return new LstackError('out_of_order', `${what} ${nextStep(quiz, phase)}`);
}
