import * as z from 'zod/mini';
import { CAUSES, GRADES, RATINGS, SURENESS } from '../../core/model/verdict.ts';
import { inFlow, phaseOf, type Step, settle } from '../../quiz/proctor/flow.ts';
import { addFresh } from '../../quiz/proctor/fresh.ts';
import { freeHint } from '../../quiz/proctor/hint.ts';
import { askingOf, markingOf, overviewOf, slotsOf, stepReplyOf } from '../../quiz/proctor/make-replies.ts';
import { outOfOrder } from '../../quiz/proctor/next-step.ts';
import type { Asking, Marking, Overview, Slots, StepReply } from '../../quiz/proctor/replies.ts';
import * as steps from '../../quiz/proctor/steps.ts';
import type { Context } from '../../vault/context.ts';
import { hasBasisChanged } from '../../vault/evidence/quiz-basis.ts';
import { latestQuiz, requireQuiz } from '../../vault/evidence/quiz-file.ts';
import { layoutOf, notebookLink } from '../../views/notebook.ts';
import { notebookEntry } from '../../views/notebook-page.ts';
import type { Action } from '../action.ts';
import { action } from '../action.ts';
import { type Unapplied, unappliedQuizzes } from '../look/unapplied.ts';
import { momentOf, record, type Stepped, takeStep } from './take-step.ts';

export interface Marked extends StepReply, Marking {
  /** Where the feedback is saved, as a path and an anchor. Null before the verdict, in a review, and if saving failed. */
  notebook: string | null;
  /** The whole feedback, only if saving failed. */
  feedback: string | null;
  /** On a paper: the question whose answer waits for the judge. */
  question?: Asking | null;
  /** Set when the quiz now waits for the replacement of a voided question. */
  slots?: Slots['slots'];
}
export type Next = StepReply & (({ done: false; given?: string; key?: string } & Asking) | { done: true });
export type Status = { unapplied: Unapplied[] } & (
  | { phase: 'none'; next_step: string }
  | (Overview & { question: Asking | null; marking: Marking | null; if_stopped: string | null })
);

/**
 * The longest text that a step takes, in characters: more than anyone types, yet short enough to keep later steps
 * quick.
 */
export const LONGEST_TEXT = 50_000;

const nothing = z.strictObject({});
const words = (description: string): z.ZodMiniString<string> =>
  z.string().check(z.maxLength(LONGEST_TEXT), z.describe(description));
const sureness = z
  .literal(SURENESS, 'expected 1 to 4; or sure or unsure; or in a flash run high, medium, low or guess.')
  .check(z.describe('1 (a guess) to 4 (certain); sure or unsure where asked so; in flash high, medium, low or guess.'));

/**
 * An action that first brings the quiz up to date with edits to its cards. `catch-up.ts` is loaded only if a file has
 * changed. `grade` is not such an action, because it judges the wording that the learner was shown.
 */
function upToDate<Schema extends z.ZodMiniType, Output>(
  input: Schema,
  run: (context: Context, input: z.output<Schema>) => Output | Promise<Output>,
): Action<Schema, Promise<Output>> {
  return action(input, async (context, checked) => {
    const quiz = latestQuiz(context.store);
    if (quiz?.ended === null && hasBasisChanged(context.store, quiz))
      (await import('./catch-up.ts')).catchUp(context, quiz);
    return run(context, checked);
  });
}

export const add = action(
  z.strictObject({
    questions: z
      .array(z.record(z.string(), z.unknown()), 'expected a JSON list such as [{"slot": 1, "type": "subjective", …}].')
      .check(z.minLength(1), z.describe('Each has slot, type, question and answer; a choice has options too.')),
  }),
  async (context, { questions }) => {
    // Only this step reads the history, so only it loads the code for that.
    const { readTotals } = await import('../../vault/evidence/totals.ts');
    return withSlots(takeStep(context, addFresh(questions, readTotals(context.store).totals)));
  },
);

export const predict = action(
  z.strictObject({ prediction: words('The share they expect to get right, as 0.7, 7/10 or 70%; or none.') }),
  (context, { prediction }): StepReply => {
    const { quiz, phase } = takeStep(context, steps.predict(steps.readPrediction(prediction)));
    return stepReplyOf(quiz, phase);
  },
);

export const next = upToDate(
  z.strictObject({
    number: z.optional(z.int('expected the number of a question.')).check(z.describe('Mock: go to this question.')),
  }),
  (context, { number }): Next =>
    nextOf(takeStep(context, number === undefined ? steps.next : inFlow((flow) => flow.goTo(number)))),
);

function nextOf({ quiz, phase }: Stepped): Next {
  const reply = stepReplyOf(quiz, phase);
  if (!('item' in phase)) return { ...reply, done: true };
  const { given, key } = markingOf(quiz);
  return {
    ...reply,
    done: false,
    ...askingOf(quiz, phase.item),
    ...(quiz.flow.reopensQuestions && given !== null && { given, ...(key !== null && { key }) }),
  };
}

export const handIn = upToDate(nothing, (context) =>
  marked(
    takeStep(
      context,
      inFlow((flow) => flow.handIn),
    ),
  ),
);

export const answer = upToDate(
  z.strictObject({
    text: words("The learner's own words.").check(z.trim()),
    confidence: z.optional(sureness),
  }),
  (context, input) => answerWith(context, steps.answer(input.text, input.confidence)),
);

export const skip = upToDate(nothing, (context) =>
  answerWith(
    context,
    inFlow((flow) => flow.skip),
  ),
);

export const confidence = upToDate(z.strictObject({ confidence: sureness }), (context, input) =>
  marked(takeStep(context, steps.confidence(input.confidence))),
);

export const probe = action(
  z.strictObject({ text: z.optional(words('What the learner says they read as what.')) }),
  (context, { text = '' }) => marked(takeStep(context, steps.probe(text))),
);

export const grade = action(
  z.strictObject({
    verdict: z
      .enum([...GRADES, ...RATINGS])
      .check(
        z.describe('A slip is a misreading that a probe confirmed. A review also takes again, hard, good and easy.'),
      ),
    feedback: z.optional(words('What was right, what was wrong and why. It is kept with the answer.')),
    marks: z
      .optional(z.number('expected a number.'))
      .check(z.describe('Mock: the marks of a partial answer. Default: half.')),
    cause: z.optional(z.enum(CAUSES)).check(z.describe('Of a miss: something not known, or something believed.')),
    by: z
      .optional(z.enum(['agent', 'learner']))
      .check(z.describe('Who judged. Default: the agent, or for a rating the learner.')),
  }),
  (context, { verdict, by, ...rest }) => {
    const isRating = verdict === 'again' || verdict === 'hard' || verdict === 'good' || verdict === 'easy';
    const step = inFlow((flow) =>
      isRating
        ? flow.rate(verdict, { ...rest, by: by ?? 'learner' })
        : flow.grade({ ...rest, verdict, by: by ?? 'agent' }),
    );
    return marked(takeStep(context, step));
  },
);

export const reveal = upToDate(nothing, (context) =>
  marked(
    takeStep(
      context,
      inFlow((flow) => flow.reveal),
    ),
  ),
);

export const back = upToDate(nothing, (context): Marked & { question: Asking | null } => {
  const stepped = takeStep(
    context,
    inFlow((flow) => flow.takeBack),
  );
  const { quiz } = stepped;
  return { ...marked(stepped), question: quiz.current && askingOf(quiz, quiz.current) };
});

export const hint = action(nothing, (context): StepReply & { hint: string | null; rung: number } => {
  const { quiz, phase } = takeStep(
    context,
    inFlow((flow) => flow.hint),
  );
  // After a miss the learner is offered a hint, so a question with no stored hint gets a general one.
  const standIn = phase.name === 'retry' ? freeHint(phase.item.question, quiz.started.language) : null;
  const next_step = 'Give one hint that does not reveal the answer, and wait. The question no longer earns its point.';
  return {
    ...stepReplyOf(quiz, phase),
    next_step,
    hint: quiz.current?.question.hint ?? standIn,
    rung: quiz.current?.hints ?? 1,
  };
});

export const status = upToDate(nothing, (context) => statusOf(context));

export function statusOf(context: Context): Status {
  const latest = latestQuiz(context.store);
  const unapplied = unappliedQuizzes(context.store);
  if (latest === null) {
    return { phase: 'none', next_step: 'No quiz is open. Begin one with `proctor start <topic>`.', unapplied };
  }
  const found = { quiz: latest, phase: phaseOf(latest, momentOf(context, latest)) };
  const { quiz, phase } = settle(latest).length > 0 ? takeStep(context, () => []) : found;
  const item = quiz.current?.voided ? null : quiz.current;
  const marking = item?.attempts.length ? markingOf(quiz) : null;
  const question = item && askingOf(quiz, item);
  return { ...overviewOf(quiz, phase), question, marking, if_stopped: quiz.flow.costOfStopping(quiz), unapplied };
}

export const abandon = action(
  nothing,
  (context): StepReply =>
    context.store.exclusive(() => {
      const quiz = requireQuiz(context.store);
      const moment = momentOf(context, quiz);
      if (quiz.ended !== null) throw outOfOrder('No quiz is open.', quiz, phaseOf(quiz, moment));
      record(moment, quiz, [() => [{ type: 'abandoned' }]]);
      return stepReplyOf(quiz, phaseOf(quiz, moment));
    }),
);

/**
 * Takes a step that may answer a question. The first answer dates the quiz, which reads nodes, so that code is loaded
 * only then.
 */
async function answerWith(context: Context, step: Step): Promise<Marked> {
  const dating = requireQuiz(context.store).day === null ? await import('./first-answer.ts') : null;
  const dated: Step = (quiz, phase) => {
    const events = step(quiz, phase);
    const isFirst = quiz.day === null && events.some(({ type }) => type === 'answered');
    return isFirst && dating !== null ? [dating.dateQuiz(context, quiz), ...events] : events;
  };
  return marked(takeStep(context, dated));
}

function marked({ quiz, phase, saved }: Stepped): Marked {
  const item = quiz.flow.keepsNotebook && quiz.current?.attempts.at(-1)?.verdict ? quiz.current : null;
  return {
    ...stepReplyOf(quiz, phase),
    ...markingOf(quiz),
    notebook: item && saved ? notebookLink(quiz.started.quiz, item.item, layoutOf(quiz)) : null,
    feedback: item && !saved ? notebookEntry(quiz, item, layoutOf(quiz)) : null,
    ...(phase.name === 'slots' && slotsOf(quiz, phase)),
    ...(quiz.flow.reopensQuestions && phase.name === 'judging' && { question: askingOf(quiz, phase.item) }),
  };
}

function withSlots({ quiz, phase }: Stepped): StepReply & Slots {
  return { ...stepReplyOf(quiz, phase), ...slotsOf(quiz, phase) };
}
