import * as z from 'zod/mini';
import { type Day, isDay } from './day.ts';
import type { Wording } from './event.ts';
import { STATUSES } from './node.ts';
import { pluginReviewSchema } from './plugin-review.ts';
import { questionSchema } from './question.ts';
import { QUESTION_TYPES } from './question-kinds.ts';
import { LANGUAGES } from './settings.ts';
import { CAUSES, SURENESS, VERDICTS } from './verdict.ts';

const day = z.custom<Day>(isDay);
const string = z.string();
const number = z.number();
const boolean = z.boolean();
const maybeText = z.optional(string);
const textOrNull = z.nullable(string);
const sureness = z.literal(SURENESS);
const facts = z.record(string, z.unknown());

/** How a quiz is run. It is data in the quiz's file, so the machine needs to know no style. */
const conduct = z.object({
  /** Ask for a predicted score before the first question. Declining it turns `confidence` to `sure`. */
  prediction: boolean,
  /** The learner declined to predict in an earlier quiz, so this quiz does not ask. They may still volunteer a prediction. */
  prediction_declined: z.optional(boolean),
  confidence: z.enum(['none', 'scale', 'sure', 'wording']),
  /** A miss on a proven node may be probed once before its key is shown. */
  probe: boolean,
  /** The judge marks each miss as a gap or a misconception, even one that a rule has marked. */
  cause: z.optional(boolean),
  /** A missed question stays open. */
  retry: boolean,
  /** A card can be turned over and rated, a miss comes back a few cards later, and a grade can be taken back. */
  review: z.optional(boolean),
  /** Its answers move no card's memory. */
  practice: z.optional(boolean),
  /** It is a paper with this much time: answers can be changed, and none is marked until it is handed in. */
  minutes: z.optional(number),
  hide_node: boolean,
  /** The hint comes with the question, and so does not count as asked for. */
  show_hint: boolean,
  reason_for_true_false: boolean,
  /** The counted answers that score a node; null when nothing is scored. */
  min_answers: z.nullable(number),
});
export type Conduct = z.infer<typeof conduct>;

/** Which of a quiz's fresh questions are kept for review. */
export const KEEPS = ['missed', 'all', 'none'] as const;

/** A place for a question that the agent writes. */
const slot = z.object({
  node: textOrNull,
  brief: string,
  type: z.optional(z.enum(QUESTION_TYPES)),
  form: maybeText,
  /** What its question is worth on a paper. */
  marks: z.optional(z.number()),
});
export type Slot = z.infer<typeof slot>;

const planned = z.object({
  question: z.optional(questionSchema),
  slot: z.optional(slot),
  /** The id of a question that this one asks again in other words. */
  parallel: maybeText,
  /** Set while the evidence lacks the question's words. Asking it logs a `wording` event, with this list as its `beside`. */
  unlogged: z.optional(z.array(string)),
  /** In a review: the days until the card is due after each rating, and the `spread` that gives them. */
  intervals: z.optional(z.object({ spread: number, again: number, hard: number, good: number, easy: number })),
});

export type Planned = z.infer<typeof planned>;

/** What later steps need to know of a node, so that they need not read the vault. */
const quizNode = z.object({
  id: string,
  title: string,
  path: string,
  status: z.enum(STATUSES),
  /** Set for a node that is `new`, but placed. */
  assumed: z.optional(z.literal(true)),
  last_studied: z.nullable(day),
  last_tested: z.nullable(day),
  /** A day for each of its keys that other quizzes showed lately. */
  keys_shown: z.array(day),
  /** How many stored questions one test could ask of it. */
  stored: number,
  /** By a hash of each short answer of the node: the prompt that it answers, or '' where that is not kept. */
  answers: z.optional(z.record(z.string(), z.string())),
  /** The brief for a fresh question in place of a voided one; null when the quiz takes none. */
  spare_brief: textOrNull,
  prose: maybeText,
  sources: z.array(string),
});
export type QuizNode = z.infer<typeof quizNode>;

const started = z.object({
  type: z.literal('started'),
  quiz: string,
  style: string,
  seed: number,
  conduct,
  language: z.enum(LANGUAGES),
  day_starts_at: number,
  /** `layout.home`, where that is not `kb`. The quiz's notebook page goes under it. */
  home: z.optional(z.string()),
  /** `layout.folders`, which decides whether the notebook page may be written under a `home` in notes/. */
  folders: z.optional(z.array(z.string())),
  /** For telling what stopping early would mean. The result goes by the settings at the finish. */
  pass_threshold: z.optional(number),
  /** The node or branch that was named, if any. */
  scope: textOrNull,
  title: string,
  nodes: z.array(quizNode),
  /** An item's number is its place here, from 1. Items that `voided` opens take the numbers after these. */
  items: z.array(planned),
  spares: z.array(questionSchema),
  /** Fingerprints of the questions on these nodes that the learner has seen. */
  seen: z.array(string),
  notes: z.array(string),
  offer: maybeText,
  /** The prerequisites that are asked about first, each for a topic that failed. Their answers score nothing. */
  warm_ups: z.optional(z.array(z.object({ node: string, for: string }))),
  /** What else was asked for, where the style offers another round. */
  options: z.optional(facts),
  /** The style's own: `details` joins the reply to `start`, and `memo` is never shown. */
  details: facts,
  memo: facts,
});

/** Enough to follow a question across quizzes without reading the rest of its file. */
const about = { quiz: string, item: number, question: string, node: textOrNull, fingerprint: string };

/** The day on which a key was really shown, when the quiz had run past midnight. */
const shown_on = z.optional(day);

const verdict = z.object({
  type: z.literal('verdict'),
  ...about,
  shown_on,
  style: string,
  attempt: number,
  verdict: z.enum(VERDICTS),
  by: z.enum(['rule', 'agent', 'learner']),
  confidence: z.optional(sureness),
  /** Of a right answer in a review, if it was not simply good. */
  rating: z.optional(z.enum(['hard', 'easy'])),
  /** Where in its range the card's new interval lies, from 0 up to 1. */
  spread: z.optional(number),
  /** Of a partial answer on a paper, where the judge stated them. */
  marks: z.optional(number),
  hinted: z.optional(boolean),
  practice: z.optional(boolean),
  /** The answer is to a warm-up, so it is no part of the quiz's score. */
  warm_up: z.optional(boolean),
  concept: maybeText,
  parallel: maybeText,
  /** The question's, so that its memory goes on from there whatever becomes of the comment. */
  plugin_review: z.optional(pluginReviewSchema),
  /** The start of the prompt, on misses. */
  prompt: maybeText,
  feedback: maybeText,
  cause: z.optional(z.enum(CAUSES)),
  /** The id of the verdict that this one corrects or annotates. */
  replaces: maybeText,
});

const voided = z.object({
  type: z.literal('voided'),
  ...about,
  reason: maybeText,
  /** A hash of the question and its key, when it is to be withheld until someone edits it. */
  faulty: maybeText,
  /** The ids of its verdicts, which no longer count. */
  cancels: z.array(string),
  opens: z.optional(planned),
});

const finished = z.object({
  type: z.literal('finished'),
  quiz: string,
  style: string,
  scope: textOrNull,
  title: string,
  correct: number,
  total: number,
  /** Whether every question was settled. */
  complete: boolean,
  prediction: z.optional(z.nullable(number)),
  /** XP for the quiz as a whole. */
  bonus: z.optional(number),
});

export const quizEventSchema = z.discriminatedUnion('type', [
  started,
  z.object({ type: z.literal('added'), item: number, question: questionSchema }),
  /** In a placement: this item of the plan is the next to be asked. */
  z.object({ type: z.literal('picked'), item: number }),
  z.object({ type: z.literal('predicted'), prediction: z.nullable(number) }),
  z.object({ type: z.literal('asked'), ...about }),
  z.object({ type: z.literal('hinted'), item: number }),
  /** On a paper: the learner leaves the question as it is, for now. */
  z.object({ type: z.literal('deferred'), item: number }),
  z.object({ type: z.literal('handed_in') }),
  /** Written with the first answer. Its `day` is the quiz's; a node that is not listed has a delayed test. */
  z.object({ type: z.literal('dated'), too_soon: z.array(z.object({ node: string, why: string })) }),
  z.object({ type: z.literal('answered'), item: number, text: string, confidence: z.optional(sureness) }),
  z.object({ type: z.literal('reasoned'), item: number, text: string }),
  z.object({ type: z.literal('confidence'), item: number, confidence: sureness }),
  z.object({ type: z.literal('probed'), item: number, text: string }),
  /** The key went to the judge. `missed` means that a rule has already marked a miss. With no answer before it, the card was turned over. */
  z.object({ type: z.literal('revealed'), ...about, shown_on, missed: z.optional(boolean) }),
  verdict,
  voided,
  /** The question was edited or moved while the quiz was open. `node` is where a review's card stands now. */
  z.object({ type: z.literal('reworded'), item: number, question: questionSchema, node: z.optional(quizNode) }),
  /** The question was deleted or set aside while the quiz was open. A verdict that it has already stands. */
  z.object({ type: z.literal('dropped'), item: number, opens: z.optional(planned) }),
  /** The latest grade of a review no longer counts, and its card waits for another. */
  z.object({ type: z.literal('taken_back'), cancels: z.array(string) }),
  finished,
  /** A question was disputed after the finish, so the `finished` before this no longer holds. */
  z.object({ type: z.literal('reopened') }),
  /** What the learner added when finishing. */
  z.object({
    type: z.literal('remarked'),
    note: maybeText,
    keep: z.optional(z.enum(KEEPS)),
    confidence: z.array(z.object({ node: string, confidence: z.literal([1, 2, 3, 4]) })),
  }),
  z.object({ type: z.literal('abandoned') }),
  /** A choice that later quizzes keep to. The latest of a name wins, and null withdraws it. */
  z.object({ type: z.literal('preference'), name: string, value: textOrNull }),
]);
/** A `wording` is written among a quiz's events, but tells the quiz nothing, and so is not read back with them. */
export type QuizEvent = z.infer<typeof quizEventSchema> | Wording;
export type EventOf<Type extends QuizEvent['type']> = Extract<QuizEvent, { type: Type }>;

export const stampSchema = z.object({ v: z.literal(1), id: string, at: string, day });
