import type { Belt } from './belt.ts';
import type { CardText } from './card.ts';
import type { Day } from './day.ts';
import type { Confidence } from './node.ts';
import type { Result } from './result.ts';
import type { Schedule } from './schedule.ts';

/** The evidence format that this program reads and writes. See docs/reference/evidence.md. */
export const EVIDENCE_VERSION = 1;

/** What every line of evidence has, beside its `type`. */
export interface Stamp {
  v: typeof EVIDENCE_VERSION;
  id: string;
  /** UTC, as `Date.toISOString` gives it. */
  at: string;
  day: Day;
}

/** A result or some study that was written to a node. `apply` names the apply that wrote it. */
export interface Applied {
  type: 'applied';
  apply: string;
  node: string;
  what: 'test' | 'study' | 'hint' | 'give-up';
  /** The day of the test or study, which can be earlier than the day of the apply. */
  on: Day;
  result?: Result;
  confidence?: Confidence;
  delayed?: boolean;
  quiz?: string;
  /** The node as it was found and as it was left. Evidence of 1.0.0 has neither. */
  before?: Schedule;
  after?: Schedule;
  /** A sketch of the note before the write; see `sketchOf`. Absent for an empty note, and before 1.2.0. */
  sketch?: string | undefined;
  /** The node's earlier results are those of a deleted note of the same name. */
  afresh?: boolean;
}

/** A node was given the schedule that replaying its results gives. */
export interface Replayed {
  type: 'replayed';
  apply: string;
  node: string;
  /** Identifies the results that were replayed; see `coversOf`. */
  covers: string;
  after: Schedule;
}

/** Cancels every event that carries this `apply`. */
export interface Undone {
  type: 'undone';
  apply: string;
}

/** The node that was known as `from` is `to` from now on. Up to release 1.1.0, questions were renamed too. */
export interface Renamed {
  type: 'renamed';
  apply: string;
  from: string;
  to: string;
}

/** The words of one wording of a question, by which it is recognised after a change. */
export interface Wording {
  type: 'wording';
  question: string;
  fingerprint: string;
  text: CardText;
  /** The `wordingId` of each similar card that was in the vault at the same time, and so cannot be this card's correction. */
  beside?: string[];
  /** The learner deleted the card on purpose, so only a card with the very same words gets its history back. */
  deleted?: true;
}

/** Two wordings, by their `wordingId`, are the same card, or with `same: false` are not. A link has no direction or time. */
export interface Linked {
  type: 'linked';
  from: string;
  to: string;
  /** Set where the learner said so. Only such a link is taken back by an undo. */
  same?: boolean;
}

/** What is known of cards' identity. An undo does not cancel these events. */
export type IdentityEvent = Wording | Linked;

/** The events with these ids were dated by a wrong clock. They count as having happened on this event's day. */
export interface Redated {
  type: 'redated';
  apply: string;
  events: string[];
}

/** A person was shown answers of a node outside a quiz. */
export interface Looked {
  type: 'looked';
  node: string;
  /** How many answers were shown. */
  keys: number;
  /** The question's id, if a single answer was asked for. */
  question?: string;
}

/** One answer in another tool. A list, as a deck can bring 200,000. Day and time are null if the source keeps none. */
export type PastReview = [day: Day | null, at: string | null, correct: boolean, note?: string];

/** Again, hard, good and easy, as Anki numbers them. */
export type RatingNumber = 1 | 2 | 3 | 4;

/** Where a card stood in another tool. */
export interface PastSchedule {
  /** The first of each day since the card was last reset, oldest first. Cramming is not among them. */
  ratings: [day: Day, rating: RatingNumber][];
  /** Null for a card that was new there. */
  due: Day | null;
  /** In days. It stands in for the ratings where the source keeps none. */
  interval?: number;
  suspended?: true;
  /** The other tool's FSRS state, or one that starts from a logged interval. It holds in place of what the ratings would give. */
  memory?: StatedMemory;
}

export interface StatedMemory {
  stability: number;
  difficulty: number;
  lapses: number;
  /** The day of the last answer. */
  last: Day;
  /** The last answer was a miss. Only where there are no ratings to tell it. */
  missed?: true;
}

/** What another tool knew of one question; or, with no question, of a node as a whole. */
export interface Imported {
  type: 'imported';
  apply: string;
  node: string;
  question: string | null;
  /** Oldest first, after those with no time. */
  reviews: PastReview[];
  /** The start of the prompt, if any review is a miss. */
  prompt?: string;
  schedule?: PastSchedule;
  /** The import before it had the card suspended too, so a card that was resumed here stays so. */
  still_suspended?: true;
}

/** The learner set a question aside, or brought it back. */
export interface Suspended {
  type: 'suspended';
  apply: string;
  node: string;
  question: string;
  fingerprint?: string;
  suspended: boolean;
}

/** The learner made a question new again. Its earlier answers stay in the log, and no longer schedule it. */
export interface Reset {
  type: 'reset';
  apply: string;
  node: string;
  question: string;
  fingerprint: string;
}

/** XP and a belt from another tool. The latest of a `source` takes the place of the earlier ones. */
export interface CarriedOver {
  type: 'balance';
  apply: string;
  source: string;
  xp: number;
  belt?: Belt;
}

/** Events that an apply records, and that its undo cancels. */
export type AppliedEvent = Applied | Replayed | Renamed | Redated | Imported | CarriedOver | Suspended | Reset;

/** An event while it waits in a proposal. */
export type Proposed<Event extends AppliedEvent | IdentityEvent = AppliedEvent | IdentityEvent> = Event extends unknown
  ? Omit<Event, 'apply'>
  : never;
