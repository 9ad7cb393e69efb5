import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import { EVIDENCE_VERSION, type Stamp } from '../../core/model/event.ts';
import type { Moment } from '../context.ts';
import { attempt, parseJson, syncFolder, unlessMissing, writing } from '../disk.ts';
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
export function appendEvents(root: string, fileId: string, events: readonly Stamp[]): void {
  if (events.length === 0) return;
  const path = evidencePath(fileId);
  withLock(root, () => {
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

/** A file that does not exist is empty. */
export function readEvidenceText(root: string, fileId: string): string {
  const path = evidencePath(fileId);
  return reading(path, () => unlessMissing(() => fs.readFileSync(join(root, path), 'utf8'))) ?? '';
}

/** Every whole line of an evidence file, parsed but not checked, but for those before `from`. */
export function eventLinesIn(text: string, fileId: string, from = 0): Record<string, unknown>[] {
  const events: Record<string, unknown>[] = [];
  for (const [index, line] of text.slice(from).split('\n').entries()) {
    const json = line.trim();
    const event = json === '' ? undefined : parseJson(json);
    if (typeof event !== 'object' || event === null) continue;
    if ('v' in event && typeof event.v === 'number' && event.v > EVIDENCE_VERSION) {
      const place = `${evidencePath(fileId)}:${text.slice(0, from).split('\n').length + index}`;
      const problem = `${place} is evidence of format ${event.v}, and this lstack reads ${EVIDENCE_VERSION}`;
      throw new LstackError('refused', `${problem}. The file is untouched; install a newer lstack to read it.`);
    }
    events.push({ ...event });
  }
  return events;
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
