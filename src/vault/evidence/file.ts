import { EVIDENCE_VERSION, type Stamp } from '../../core/model/event.ts';
import type { Moment } from '../context.ts';
import { EVIDENCE_FOLDER, Guard } from '../guard.ts';
import { randomHex } from '../random-hex.ts';
import type { Store } from '../store.ts';
import { writeCounts } from '../write/file.ts';

export function stamp<Event extends { type: string }>(moment: Moment, event: Event): Event & Stamp {
  const head: Stamp & { type: string } = {
    v: EVIDENCE_VERSION,
    type: event.type,
    id: randomHex(16),
    at: moment.now.toISOString(),
    day: moment.today,
  };
  return { ...head, ...event };
}

/** Such as `20260915T081500123Z-9f3a1c07`. It sorts by time, and the random part keeps two devices apart. */
export function newFileId(now: Date): string {
  return `${now.toISOString().replace(/[-:.]/g, '')}-${randomHex(8)}`;
}

export function evidencePath(fileId: string): string {
  return `${EVIDENCE_FOLDER}/${fileId}.jsonl`;
}

export function eventLines(events: readonly Stamp[]): string {
  return events.map((event) => `${JSON.stringify(event)}\n`).join('');
}

/** If this fails, the file is as it was. */
export function appendEvents(store: Store, path: string, events: readonly Stamp[]): void {
  if (events.length === 0) return;
  new Guard(store).check(path);
  writeCounts.appends += 1;
  store.append(path, eventLines(events));
}

/** Events that belong to no quiz and no apply get a file of their own. */
export function logEvents(moment: Moment, events: readonly { type: string }[]): void {
  const stamped = events.map((event) => stamp(moment, event));
  appendEvents(moment.store, evidencePath(newFileId(moment.now)), stamped);
}
