import type { Area } from './area.ts';
import type { Day } from './day.ts';
import type { Problem } from './finding.ts';
import type { Layout } from './layout.ts';
import type { Result } from './result.ts';

export const KINDS = ['concept', 'fact', 'procedure'] as const;
export type Kind = (typeof KINDS)[number];

/** From least to best known. */
export const STATUSES = ['new', 'learning', 'reviewing', 'mastered'] as const;
export type Status = (typeof STATUSES)[number];

export type Confidence = 1 | 2 | 3 | 4;

/** Absent until FSRS schedules the node. The ladder leaves them as they are. */
export interface FsrsFields {
  /** In days. */
  fsrs_stability?: number;
  fsrs_difficulty?: number;
  /** The day of the last test that FSRS took in. */
  fsrs_last_review?: Day;
  /** The `next_review` that FSRS chose. If the two differ, the node was tested on the ladder since. */
  fsrs_due?: Day;
}

export const FSRS_FIELDS = ['fsrs_stability', 'fsrs_difficulty', 'fsrs_last_review', 'fsrs_due'] as const;

/** A node's frontmatter in its normal form, under the names that the learner sees. */
export interface Fields extends FsrsFields {
  kind: Kind;
  status: Status;
  /** Only ever what the learner stated. */
  confidence: Confidence | null;
  last_studied: Day | null;
  last_tested: Day | null;
  last_result: Result | null;
  next_review: Day | null;
  passes_in_a_row: number;
  hint_count: number;
  /** The day on which the topic was placed, or `true` as written by hand. A fail removes it. Ask `isPlaced`. */
  placed: Day | true | null;
  /** Ids, without the brackets, folder, heading or alias of a wikilink. */
  prereqs: readonly string[];
  sessions: readonly Day[];
  sources: readonly string[];
}

/** The properties that a new note is written with. */
export const FIRST_PROPERTIES: Readonly<Omit<Fields, 'placed'>> = {
  kind: 'concept',
  status: 'new',
  confidence: null,
  last_studied: null,
  last_tested: null,
  last_result: null,
  next_review: null,
  passes_in_a_row: 0,
  hint_count: 0,
  prereqs: [],
  sessions: [],
  sources: [],
};

export const MISSING_FIELDS: Readonly<Fields> = { ...FIRST_PROPERTIES, placed: null };

/** The property that an import leaves on a node: the titles of its topic in the source, from the top down. */
export const IMPORT_MARK = 'imported_from';

/** The property of a node whose children each take a turn at the day's new cards, as top-level branches do. */
export const TAKE_TURNS = 'take_turns';

export interface Node {
  /** The file's name without `.md`, or its path: see `Area.idAt`. In Unicode NFC. */
  id: string;
  /** Relative to the vault, with forward slashes, spelt as on disk: `kb/graphs/dijkstra.md`. */
  path: string;
  title: string;
  aliases: readonly string[];
  order: number | null;
  /** The note's own `paused` property; null without one. `pausedNodes` also counts a pause on a node above. */
  paused: boolean | null;
  /** The note's own `exam_date`. `examDates` also counts a date on a node above. */
  examDate: Day | null;
  /** The note's own `new_cards_per_day`, which limits its whole branch. */
  newCardsPerDay: number | null;
  fields: Fields;
  /** Every frontmatter property as written, the learner's own included. */
  properties: Readonly<Record<string, unknown>>;
  /** The whole file, decoded, without its byte order mark and with its own line ends. */
  text: string;
  /** Where the body begins in `text`; 0 without frontmatter. */
  bodyStart: number;
  /** The layout that the file was read by, and must be read by again. */
  layout: Layout;
  /** The part of the layout in which the file lies. */
  area: Area;
  /** A folder of topics with no note of its own. There is no file at `path` until something is written to it. */
  isFolder?: true;
  /** A note of an adopted vault that is no topic yet. Any change to it makes it one. */
  isOrdinary?: true;
  /** Problems in the file that still leave the node usable. */
  problems: readonly Problem[];
}

/** A file that should be a node. It is never written and always named; `problems` holds at least one ERROR. */
export interface UnreadableNode {
  id: string;
  path: string;
  problems: readonly Problem[];
}

export function isConfidence(value: unknown): value is Confidence {
  return value === 1 || value === 2 || value === 3 || value === 4;
}

/** Whether a delayed test has shown that the learner knows it. */
export function isProven(status: Status): boolean {
  return status === 'reviewing' || status === 'mastered';
}

/** Whether the topic's placing stands. A merge can bring `placed` into a note that has failed a test since. */
export function isPlaced({ placed, status, last_tested, next_review, passes_in_a_row }: Fields): boolean {
  if (placed === null || placed === true) return placed === true;
  const hasFailed = status !== 'new' && next_review !== null && passes_in_a_row === 0;
  return !(hasFailed && last_tested !== null && last_tested > placed);
}

/** Placed, though no test has moved its status yet. */
export function isAssumed(fields: Fields): boolean {
  return fields.status === 'new' && fields.placed !== null;
}

/** Whether the topics that build on this one may be started. */
export function isKnown(fields: Fields): boolean {
  return isProven(fields.status) || isPlaced(fields);
}

/** Whether the topic has still to be learnt: it is neither studied nor placed. */
export function isToLearn(fields: Fields): boolean {
  return fields.status === 'new' && fields.placed === null;
}

/** A deck is learnt from its cards, so they can be met before the topic is studied. */
export function isDeck(node: Node): boolean {
  return node.fields.kind === 'fact' || node.properties[IMPORT_MARK] !== undefined || node.area.holdsDecks;
}

/** A name that is sure to find the node again. A topic may have an ordinary note's id as its own name. */
export function sureName({ id, path, isOrdinary }: Pick<Node, 'id' | 'path' | 'isOrdinary'>): string {
  return isOrdinary ? path : id;
}
