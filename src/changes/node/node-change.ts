import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import type { Proposed } from '../../core/model/event.ts';
import { type Fields, FSRS_FIELDS, type Node } from '../../core/model/node.ts';
import { scheduleOf } from '../../core/model/schedule.ts';
import type { Outcome } from '../../core/schedule/scoring.ts';
import { encodeLike } from '../../markdown/encoding.ts';
import { type PropertyValue, setProperties } from '../../markdown/frontmatter/edit.ts';
import { keyFor, underKeys } from '../../markdown/frontmatter/prefix.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import { changedLines } from '../preview.ts';
import type { FieldChange, FileChange, Part } from '../proposal.ts';

export interface NodeChange {
  outcome?: Outcome;
  /** Set as given, over the outcome. Undefined removes a property. */
  properties?: Record<string, PropertyValue | undefined>;
  /** The node's whole text with an edit made to its body. */
  text?: string;
  events?: Proposed[];
}

/** The order in a preview. The learner's own properties come after. */
const FIELD_ORDER: readonly (keyof Fields)[] = [
  'kind',
  'status',
  'confidence',
  'last_studied',
  'last_tested',
  'last_result',
  'passes_in_a_row',
  'hint_count',
  'next_review',
  'placed',
  'sessions',
  'prereqs',
  'sources',
  ...FSRS_FIELDS,
];

const BECOMES_TOPIC = 'This makes the note a topic: it joins your queue, with any cards that it holds.';

/** Null when the file would stay as it is. */
export function changeNode({ node, bytes }: { node: Node; bytes: Uint8Array }, change: NodeChange): Part | null {
  const values = changedValues(node, change);
  const edited = change.text ?? node.text;
  const text = values.size > 0 ? setProperties(edited, underKeys(Object.fromEntries(values), node.layout)) : edited;
  if (text === node.text) return null;
  refuseIfUnreadable(node, text);
  const shown: FileChange = {
    path: node.path,
    kind: node.isFolder ? 'create' : 'edit',
    fields: [...values]
      .sort(([a], [b]) => rank(a) - rank(b))
      .map(([name, value]) => describeField(node, name, value, change.outcome)),
    body: changedLines(node.text, edited),
    notes: [...(node.isOrdinary ? [BECOMES_TOPIC] : []), ...(change.outcome?.notes ?? [])],
  };
  const write = { path: node.path, before: node.isFolder ? null : hashOf(bytes), after: encodeLike(bytes, text) };
  const schedules = change.outcome && { before: scheduleOf(node.fields), after: scheduleOf(change.outcome.fields) };
  const events = (change.events ?? []).map((event) => (event.type === 'applied' ? { ...event, ...schedules } : event));
  return { key: node.id, writes: [write], changes: [shown], events };
}

function changedValues(node: Node, { outcome, properties = {} }: NodeChange): Map<string, PropertyValue | undefined> {
  const values = new Map<string, PropertyValue | undefined>();
  for (const name of FIELD_ORDER) {
    if (outcome && !isSame(node.fields[name], outcome.fields[name])) values.set(name, propertyOf(outcome.fields, name));
  }
  for (const [name, value] of Object.entries(properties)) {
    if (isSame(writtenValue(node, name), value)) values.delete(name);
    else values.set(name, value);
  }
  if (node.isOrdinary) values.set(node.layout.topicProperty, true);
  return values;
}

/** A field as it is written. A note that is not placed has no `placed` at all. */
export function propertyOf(fields: Fields, name: keyof Fields): PropertyValue | undefined {
  return name === 'placed' ? (fields.placed ?? undefined) : fields[name];
}

function describeField(node: Node, name: string, value: unknown, outcome: Outcome | undefined): FieldChange {
  const field = FIELD_ORDER.find((known) => known === name);
  const normal = field && node.fields[field];
  // Where only the spelling changes, the normal form would show the same value on both sides.
  const from = field && !isSame(normal, value) ? normal : writtenValue(node, name);
  const reason = field && outcome?.reasons[field];
  return {
    name: keyFor(name, node.layout),
    from: spell(from),
    to: value === undefined ? '(removed)' : spell(value),
    ...(reason && { reason }),
  };
}

function writtenValue({ properties, layout }: Node, field: string): unknown {
  const name = keyFor(field, layout);
  const key = Object.hasOwn(properties, name)
    ? name
    : Object.keys(properties).find((written) => written.toLowerCase() === name.toLowerCase());
  return key === undefined ? undefined : properties[key];
}

function rank(name: string): number {
  const known: readonly string[] = FIELD_ORDER;
  const index = known.indexOf(name);
  return index < 0 ? FIELD_ORDER.length : index;
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function spell(value: unknown): string {
  const plain = (item: unknown): string =>
    typeof item === 'string' && /^[^\r\n]+$/.test(item) ? item : JSON.stringify(item ?? null);
  return Array.isArray(value) ? `[${value.map(plain).join(', ')}]` : plain(value);
}

function refuseIfUnreadable({ path, layout }: Node, text: string): void {
  const after = readNode(path, text, layout);
  if (isReadable(after)) return;
  const reason = after.problems.find((problem) => problem.level === 'ERROR')?.message;
  throw new LstackError('refused', `This change would make ${path} unreadable, so it is not proposed: ${reason}`);
}
