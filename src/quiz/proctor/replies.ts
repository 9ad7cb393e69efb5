import type { QuestionType } from '../../core/model/question.ts';
import type { Conduct, Verdict } from '../../core/model/quiz-event.ts';
import type { Language } from '../../core/model/settings.ts';
import type { NearMiss } from '../marking/remarks.ts';
import type { Provenance, ShownAsset } from '../questions/provenance.ts';
import type { Phase } from './phase.ts';

/** In every reply. */
export interface StepReply {
  quiz: string;
  phase: Phase['name'];
  next_step: string;
  total: number;
  paper?: PaperReport;
}

export interface PaperReport {
  /** Null once it is handed in. */
  seconds_left: number | null;
  begun: boolean;
  handed_in: boolean;
  /** The numbers of the questions without an answer. */
  blank: number[];
}

export interface Overview extends StepReply {
  style: string;
  title: string;
  /** The id of the node or branch, if the quiz has one. */
  scope: string | null;
  /** Whether its answers can change a node. */
  scored: boolean;
  /** Whether it is one round of several, so that another is offered at its end. */
  repeats: boolean;
  language: Language;
  /** How many questions have a verdict, or on a paper an answer. */
  answered: number;
  notes: string[];
  slots: OpenSlot[];
}

export interface OpenSlot {
  slot: number;
  node: string | null;
  brief: string;
  /** The node's text without its Cards and Terms. */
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
  /** Both null where the style hides them. */
  node: string | null;
  node_title: string | null;
  /** Says so when the question is AI-generated. */
  label: string | null;
  /** Only where the style shows it unasked. */
  hint: string | null;
  has_hint: boolean;
  confidence: Conduct['confidence'];
  /** What it is worth, on a paper. */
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
  /** The id in its node of the card that was asked, for `edit`. Null for any other question. */
  card: string | null;
  can_probe: boolean;
  /** It is a miss that the judge has yet to mark as a gap or a misconception. */
  needs_cause: boolean;
  /** A rule passed a true or false, and the judge may still fail its reason. */
  check_reason: boolean;
  /** How an answer that is not marked correct comes close. `remarks` says it in words. */
  near_miss: NearMiss | null;
  /** Words for the learner: on the answer, then the style's own. */
  remarks: string[];
}
