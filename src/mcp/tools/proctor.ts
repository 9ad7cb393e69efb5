import * as z from 'zod/mini';
import { finish } from '../../actions/proctor/finish.ts';
import { scope } from '../../actions/proctor/scope.ts';
import { start } from '../../actions/proctor/start.ts';
import * as steps from '../../actions/proctor/steps.ts';
import { voidIt } from '../../actions/proctor/void.ts';
import { goingOn } from '../../actions/proctor/with-next.ts';
import { type Tool, tool } from '../tool.ts';
import * as out from './outputs.ts';

const withSlots = z.extend(out.stepReply, { slots: out.slots, other_prompts: out.texts });

export const PROCTOR_TOOLS: readonly Tool[] = [
  tool({
    name: 'proctor_status',
    title: 'Where the quiz stands',
    description:
      'Whether a quiz is open, its current question and the next step. Call it before starting one, or when lost.',
    effect: 'reads',
    action: steps.status,
    output: z.extend(z.partial(out.overview), {
      phase: out.text,
      next_step: out.text,
      if_stopped: z.optional(out.textOrNull).check(z.describe('Tell the learner this before finishing early.')),
      question: z.optional(z.nullable(out.asking)),
      marking: z.optional(z.nullable(out.marking)),
    }),
  }),
  tool({
    name: 'proctor_start',
    title: 'Start a quiz',
    description:
      "Composes a quiz on a topic or branch, with style `drill` on the topics that are due, with `review` on the day's cards, or with `mock` a timed paper. Fill any `slots` with `proctor_add`, then call `proctor_next`. Use `replace` only if the learner agrees to drop the open quiz.",
    effect: 'replaces',
    action: goingOn(start),
    output: z.extend(out.overview, { seed: out.count, warnings: out.texts }),
  }),
  tool({
    name: 'proctor_add',
    title: 'Add fresh questions',
    description:
      "Fills slots with questions that you write, unseen by the learner: {slot, type, question, answer}, and in the dojo `hint` and `concept`. Types: subjective, choice (add `options`; `answer` is the right one's text), true_false, fill_blank, code, code_prediction.",
    effect: 'adds',
    action: goingOn(steps.add),
    output: withSlots,
  }),
  tool({
    name: 'proctor_predict',
    title: 'Record a prediction',
    description: 'Records the score that the learner expects, when `next_step` asks for it.',
    effect: 'adds',
    action: goingOn(steps.predict),
    output: out.stepReply,
  }),
  tool({
    name: 'proctor_next',
    title: 'Next question',
    description:
      'Gives the open question, or the next one, without its key. Show `prompt` unchanged with any `options` lettered in order, then wait for the learner. When `done`, call `proctor_finish`.',
    effect: 'settles',
    action: steps.next,
    output: z.extend(out.stepReply, { done: out.flag, ...z.partial(out.asking).shape }),
  }),
  tool({
    name: 'proctor_answer',
    title: 'Record an answer',
    description:
      "Records the learner's answer in their own words, uncorrected. Never answer for them, and give `confidence` only if they stated it. When `phase` is `judging`, compare with `key` and call `proctor_grade`.",
    effect: 'adds',
    action: goingOn(steps.answer),
    output: out.marked,
  }),
  tool({
    name: 'proctor_confidence',
    title: 'Record confidence',
    description: 'Records how sure the learner says they are of that answer. The key is held back until then.',
    effect: 'adds',
    action: goingOn(steps.confidence),
    output: out.marked,
  }),
  tool({
    name: 'proctor_probe',
    title: 'Record a misreading',
    description: 'When `can_probe` is true, records what the learner says they misread, before you grade it a slip.',
    effect: 'adds',
    action: steps.probe,
    output: out.marked,
  }),
  tool({
    name: 'proctor_reveal',
    title: 'Turn a card over',
    description: 'In a review: gives the key without an answer. The learner then grades it again, hard, good or easy.',
    effect: 'adds',
    action: steps.reveal,
    output: out.marked,
  }),
  tool({
    name: 'proctor_back',
    title: 'Take back a grade',
    description: 'In a review: takes back the last grade, when the learner asks. That card then waits for a new one.',
    effect: 'replaces',
    action: steps.back,
    output: z.extend(out.marked, { question: z.nullable(out.asking) }),
  }),
  tool({
    name: 'proctor_grade',
    title: 'Judge an answer',
    description: 'Records your verdict and feedback on the answer in hand. Judge the meaning, not the wording.',
    effect: 'adds',
    action: goingOn(steps.grade),
    output: out.marked,
  }),
  tool({
    name: 'proctor_hint',
    title: 'Hint in a quiz',
    description:
      "Records that the learner asked for a hint, which costs the question's point, and gives the stored hint if any.",
    effect: 'adds',
    action: steps.hint,
    output: z.extend(out.stepReply, { hint: out.textOrNull, rung: out.count }),
  }),
  tool({
    name: 'proctor_skip',
    title: 'Skip a question',
    description:
      'For when the learner passes or asks for the answer. Reveals the key, and counts as a miss. In a mock it only leaves the question for later.',
    effect: 'adds',
    action: goingOn(steps.skip),
    output: out.marked,
  }),
  tool({
    name: 'proctor_void',
    title: 'Void a question',
    description:
      'Drops a question that leaked, cannot be shown, is wrong or was misjudged, and opens a parallel one. Give the `number` of a disputed one, at any time before `apply`. Never use it to erase a fair miss.',
    effect: 'replaces',
    action: goingOn(voidIt),
    output: z.extend(withSlots, { dropped: z.object({ number: out.count, prompt: out.text }) }),
  }),
  tool({
    name: 'proctor_hand_in',
    title: 'Hand in a mock exam',
    description:
      'Closes the paper, when the learner says so or time is up. While `phase` is `judging`, call `proctor_grade`.',
    effect: 'settles',
    action: steps.handIn,
    output: out.marked,
  }),
  tool({
    name: 'proctor_finish',
    title: 'Finish the quiz',
    description:
      'Ends and scores the quiz, and previews the change to each topic. Show the preview. Unless it is `applied`, wait: no topic changes until `apply`.',
    effect: 'adds',
    action: finish,
    output: z.extend(out.stepReply, {
      score: z.object({ correct: out.count, total: out.count }),
      nodes: z.array(z.object({ id: out.text, result: out.textOrNull, line: out.text })),
      debrief: out.texts,
      ...out.proposing.shape,
    }),
  }),
  tool({
    name: 'proctor_abandon',
    title: 'Abandon the quiz',
    description: 'Ends the open quiz for good, without a score. Its answers are kept. Only when the learner asks.',
    effect: 'replaces',
    action: steps.abandon,
    output: out.stepReply,
  }),
  tool({
    name: 'proctor_scope',
    title: 'Scope of exams',
    description:
      'Tells which source types exams draw on. With `source_type` it saves others at once, so ask the learner first.',
    effect: 'replaces',
    action: scope,
    output: z.object({ saved_scope: out.texts, next_step: out.text }),
  }),
];
