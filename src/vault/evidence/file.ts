import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { EVIDENCE_VERSION, type Stamp } from '../../core/model/event.ts';
import type { Moment } from '../context.ts';
import { attempt, countWrite, syncFolder, unlessMissing, writing } from '../disk.ts';
import { checkWritable, EVIDENCE_FOLDER, Guard } from '../guard.ts';
import { randomHex } from '../random-hex.ts';
import { reading } from '../read/files.ts';
import { withLock } from '../write/lock.ts';

const LINE_FEED = 0x0a;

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

/** Returns once the events are on the disk. If that fails, the file is as it was. */
export function appendEvents(root: string, path: string, events: readonly Stamp[]): void {
  if (events.length === 0) return;
  withLock(root, () => {
    countWrite('appends');
    const file = new Guard(root).locate(path);
    const old = checkWritable(file, path);
    try {
      writing(path, () => append(file, old?.size ?? 0, eventLines(events)));
    } catch (error) {
      attempt(() => (old ? fs.truncateSync(file, old.size) : fs.unlinkSync(file)));
      throw error;
    }
    if (!old) syncFolder(dirname(file));
  });
}

/** Events that belong to no quiz and no apply get a file of their own. */
export function logEvents(moment: Moment, events: readonly { type: string }[]): void {
  const stamped = events.map((event) => stamp(moment, event));
  appendEvents(moment.root, evidencePath(newFileId(moment.now)), stamped);
}

/** A file that does not exist is empty. */
export function readEventText(root: string, path: string): string {
  return reading(path, () => unlessMissing(() => fs.readFileSync(join(root, path), 'utf8'))) ?? '';
}

function append(file: string, size: number, lines: string): void {
  if (size === 0) fs.mkdirSync(dirname(file), { recursive: true });
  const fd = fs.openSync(file, 'a+');
  try {
    const last = Buffer.of(LINE_FEED);
    if (size > 0) fs.readSync(fd, last, 0, 1, size - 1);
    fs.writeFileSync(fd, last[0] === LINE_FEED ? lines : `\n${lines}`);
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}
