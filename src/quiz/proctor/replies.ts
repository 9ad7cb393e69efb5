import type { QuestionType } from '../../core/model/question-kinds.ts';
import type { Conduct } from '../../core/model/quiz-event.ts';
import type { Language } from '../../core/model/settings.ts';
import type { Rating, Verdict } from '../../core/model/verdict.ts';
import type { NearMiss } from '../marking/remarks.ts';
import type { Provenance, ShownAsset } from '../questions/provenance.ts';
import type { Phase } from './phase.ts';

/** The fields that every reply of a quiz step has. */
export interface StepReply {
  quiz: string;
  phase: Phase['name'];
  next_step: string;
  total: number;
  paper?: PaperReport;
  /** In a review, once the card is turned over: the days until it is due after each rating. */
  intervals?: Record<Rating, number>;
  /** In a placement, any step can open a slot. */
  slots?: OpenSlot[];
  other_prompts?: string[];
}

export interface PaperReport {
  /** Null once the paper is handed in. */
  seconds_left: number | null;
  begun: boolean;
  handed_in: boolean;
  /** The numbers of the questions without an answer. */
  blank: number[];
}

export interface Overview extends Omit<StepReply, keyof Slots>, Slots {
  style: string;
  title: string;
  /** The id of the node or branch, if the quiz has one. */
  scope: string | null;
  /** Whether the quiz's answers can change a node. */
  scored: boolean;
  /** Whether the quiz is one round of several, so that another is offered at its end. */
  repeats: boolean;
  language: Language;
  /** How many questions have a verdict, or on a paper an answer. */
  answered: number;
  notes: string[];
  /** The prerequisites that the quiz begins with, each for a topic that failed. `notes` tells the learner why. */
  warm_ups?: { node: string; for: string }[];
}

export interface Slots {
  slots: OpenSlot[];
  /** While a slot is open: what else the quiz asks, without the keys, so that a fresh question repeats none of it. */
  other_prompts: string[];
}

export interface OpenSlot {
  slot: number;
  node: string | null;
  brief: string;
  /** The node's text without its Cards and Terms. Of a note that is only cards, those that the quiz does not ask. */
  prose: string;
  sources: string[];
}

/** A question as it may be shown before its answer. */
export interface Asking {
  number: number;
  id: string;
  type: QuestionType;
  /** The question's figures, to be shown before the prompt. */
  assets: ShownAsset[];
  prompt: string;
  options: string[];
  /** `node` and `node_title` are null where the style hides the topic. */
  node: string | null;
  node_title: string | null;
  /** The words that label an AI-generated question or a warm-up. Null for any other. */
  label: string | null;
  /** The question is on a prerequisite, and scores nothing. */
  warm_up?: true;
  /** Null unless the style shows the hint without a request. */
  hint: string | null;
  has_hint: boolean;
  confidence: Conduct['confidence'];
  /** In a review: the learner is to type this card's answer. */
  typed?: true | undefined;
  /** What the question is worth, on a paper. */
  marks?: number;
}

/** How an answer was marked. Its fields are null or empty until the key may be shown. */
export interface Marking extends Provenance {
  key: string | null;
  verdict: Verdict | null;
  judged_by: 'rule' | 'agent' | 'learner' | null;
  /** How many answers the question has had. */
  attempt: number;
  /** What the learner answered. */
  given: string | null;
  reason: string | null;
  explanation: string | null;
  /** The answer's figures. */
  assets: ShownAsset[];
  keywords: { covered: string[]; missing: string[] } | null;
  guidance: string | null;
  node: string | null;
  node_title: string | null;
  /** The asked card's id within its node, for `edit`. Null for a question that is no card. */
  card: string | null;
  can_probe: boolean;
  /** The answer is a miss that the judge has yet to mark as a gap or a misconception. */
  needs_cause: boolean;
  /** A rule marked a true-or-false answer correct, and the judge may still fail the learner's reason. */
  check_reason: boolean;
  /** How an answer that is not marked correct comes close. `remarks` says it in words. */
  near_miss: NearMiss | null;
  /** Words for the learner: on the answer, then the style's own. */
  remarks: string[];
}
