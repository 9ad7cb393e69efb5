import type { Proposed, Replayed } from '../../core/model/event.ts';
import type { Fields, Node } from '../../core/model/node.ts';
import { SCHEDULE_FIELDS, scheduleOf } from '../../core/model/schedule.ts';
import type { Drift } from '../../core/schedule/drift.ts';
import { setProperties } from '../../markdown/frontmatter/edit.ts';
import { underKeys } from '../../markdown/frontmatter/prefix.ts';
import { propertyOf } from './node-change.ts';

/** The node's text with the schedule of `fields`. What is right already keeps its spelling. */
export function withSchedule(node: Node, fields: Fields): string {
  const changed = SCHEDULE_FIELDS.filter((name) => String(node.fields[name]) !== String(fields[name]));
  if (changed.length === 0) return node.text;
  return setProperties(
    node.text,
    underKeys(Object.fromEntries(changed.map((name) => [name, propertyOf(fields, name)])), node.layout),
  );
}

export function replayedEvent({ id }: Node, { covers, fields }: Drift): Proposed<Replayed> {
  return { type: 'replayed', node: id, covers, after: scheduleOf(fields) };
}
