import type { Proposed } from '../../core/model/event.ts';
import type { Layout } from '../../core/model/layout.ts';
import type { Node, UnreadableNode } from '../../core/model/node.ts';
import { SCHEDULE_FIELDS } from '../../core/model/schedule.ts';
import type { Drift } from '../../core/schedule/drift.ts';
import { withPlacing } from '../../core/schedule/placing.ts';
import { setProperties } from '../../markdown/frontmatter/edit.ts';
import { fieldLine } from '../../markdown/frontmatter/field-line.ts';
import { keyFor, underKeys } from '../../markdown/frontmatter/prefix.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import { replayedEvent, withSchedule } from './replay.ts';

/** A note that a merge left unreadable, made whole. */
export interface MendedNote {
  text: string;
  events: Proposed[];
  /** Where its schedule comes from, for the preview. */
  record: string;
}

type DriftOf = (node: Node) => Drift | null;

export const REPLAYED = '- The schedule is what its results give, replayed in order.';

/** Ours, the common ancestor if git shows it, and theirs. */
const CONFLICT =
  /^(\uFEFF?)<{7}(?: .*)?\r?\n((?:(?![<|=>]{7}).*\r?\n)*)(?:\|{7}.*\r?\n(?:(?![<|=>]{7}).*\r?\n)*)?={7}\r?\n((?:(?![<|=>]{7}).*\r?\n)*)>{7}(?: .*)?(?:\r?\n|$)/gm;

/** Null unless all that is wrong with the note is a schedule that two devices wrote. */
export function mendMerged(note: UnreadableNode, text: string, layout: Layout, driftOf: DriftOf): MendedNote | null {
  return note.problems.some(({ rule }) => rule === 'merge-conflict')
    ? withoutMarkers(note.path, text, layout, driftOf)
    : withoutGarbledValues(note, text, layout, driftOf);
}

function withoutMarkers(path: string, text: string, layout: Layout, driftOf: DriftOf): MendedNote | null {
  const sides = ['$1$2', '$1$3'].map((side) => readNode(path, text.replace(CONFLICT, side), layout)).filter(isReadable);
  const [kept, other] = sides.sort(latestFirst);
  if (!kept || !other) return null;
  const rest = (side: Node): string => without(side.text, SCHEDULE_FIELDS, layout);
  if (rest(kept) !== rest(other)) return null;
  const drift = driftOf(kept);
  const fields = withPlacing((drift ?? kept).fields, other.fields.placed);
  const merged = { ...fields, sessions: [...new Set([...fields.sessions, ...other.fields.sessions])].sort() };
  return {
    text: withSchedule(kept, merged),
    events: drift ? [replayedEvent(kept, { ...drift, fields: merged })] : [],
    record: drift ? REPLAYED : '- The side that was tested last is kept. The evidence holds no result that it lacks.',
  };
}

/** Sorts the side with the later test or study first. Where those are equal, the side that is due sooner comes first. */
function latestFirst({ fields: a }: Node, { fields: b }: Node): number {
  const compare = (day: string | null, other: string | null): number => (day ?? '').localeCompare(other ?? '');
  return (
    compare(b.last_tested, a.last_tested) ||
    compare(b.last_studied, a.last_studied) ||
    b.hint_count - a.hint_count ||
    compare(a.next_review, b.next_review)
  );
}

/**
 * A merge by characters can splice two dates into an invalid value. That is mended only if the evidence has results
 * from both versions; otherwise the value is the learner's typo.
 */
function withoutGarbledValues(note: UnreadableNode, text: string, layout: Layout, driftOf: DriftOf): MendedNote | null {
  const lines = note.problems.filter(({ rule }) => rule === 'field').map(({ line }) => line);
  const garbled = SCHEDULE_FIELDS.filter((name) => lines.includes(fieldLine(text, keyFor(name, layout))));
  if (garbled.length === 0) return null;
  const node = readNode(note.path, without(text, garbled, layout), layout);
  if (!isReadable(node)) return null;
  const drift = driftOf(node);
  if (!drift?.isMerged) return null;
  return { text: withSchedule(node, drift.fields), events: [replayedEvent(node, drift)], record: REPLAYED };
}

function without(text: string, names: readonly string[], layout: Layout): string {
  return setProperties(text, underKeys(Object.fromEntries(names.map((name) => [name, undefined])), layout));
}
