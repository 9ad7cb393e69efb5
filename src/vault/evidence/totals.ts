import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { hashOf } from '../../core/digest.ts';
import type { Stamp } from '../../core/model/event.ts';
import { addEvents } from '../../progress/fold.ts';
import { correctionsOfOtherFiles, type LastingEvent, timelineOf } from '../../progress/history.ts';
import { redater } from '../../progress/redated.ts';
import { newTotals, type Totals } from '../../progress/totals.ts';
import { attempt, ifWritable } from '../disk.ts';
import { EVIDENCE_FOLDER, STATE_FOLDER } from '../guard.ts';
import { writeFile } from '../write/file.ts';
import { withLock } from '../write/lock.ts';
import { type Evidence, eventsIn, evidenceNames, readEvidence } from './history.ts';
import { type PackedTotals, packTotals, unpackTotals } from './packed-totals.ts';

/**
 * Bytes of evidence that are read in a few milliseconds: about 20 quizzes. Less earns no new checkpoint, and the latest
 * so many stay out of it, as they may still be answered, undone or overtaken by another device's.
 */
const QUICKLY_READ = 500_000;

/** Sorts after every moment. */
const NEVER = '~';

export interface ReadTotals {
  totals: Totals;
  /** One line for each file that was left out. */
  warnings: string[];
}

interface Stamped {
  /** Differs once the file is changed or replaced, unless that happens within the tick of `changed`. */
  stamp: string;
  size: number;
  changed: number;
}

/** By file name, sorted. Null for a file that the disk tells nothing of. */
type Stamps = Map<string, Stamped | null>;
type Files = Evidence['files'];

/** The files that a checkpoint lacks. */
interface Beyond extends Evidence {
  from: Checkpoint;
  /** The disk's time before they were read. A file that last changed before it cannot change again unseen. */
  now: number;
}

/** The totals of all the evidence: those of the checkpoint, if it still holds, moved on by the files that it lacks. */
export function readTotals(root: string, quicklyRead = QUICKLY_READ): ReadTotals {
  const stamped = stampFiles(root);
  const beyond = readBeyondCheckpoint(root, stamped, quicklyRead);
  const { from, files, warnings } = beyond;
  const settled = settledAmong(beyond, stamped, quicklyRead);
  const settledNames = settled.map(({ name }) => name);
  if (sizeOf(stamped, settledNames) < quicklyRead) {
    return { totals: addEvents(from.totals, timelineOf(eventsIn(files), from.outward)), warnings };
  }
  const names = new Set([...from.names, ...settledNames]);
  const older = eventsIn(settled);
  const recent = eventsIn(files.filter(({ name }) => !names.has(name)));
  const inward = correctionsOfOtherFiles(recent);
  const next: Checkpoint = {
    totals: addEvents(from.totals, timelineOf(older, [...from.outward, ...inward])),
    names: [...names],
    stamps: stampsOf(stamped, [...names]),
    through: older.map(momentOf).reduce(later, from.through),
    outward: [...from.outward, ...correctionsOfOtherFiles(older)],
    inward: JSON.stringify(inward),
  };
  saveCheckpoint(root, next);
  return { totals: addEvents(next.totals, timelineOf(recent, next.outward)), warnings };
}

function readBeyondCheckpoint(root: string, stamped: Stamps, quicklyRead: number): Beyond {
  const readBeyond = (from: Checkpoint): Beyond => {
    const covered = new Set(from.names);
    const names = [...stamped.keys()].filter((name) => !covered.has(name));
    // Asking the disk takes the lock, so it waits until there can be enough to save beside the latest files.
    const now = sizeOf(stamped, names) >= 2 * quicklyRead ? diskTime(root) : null;
    const { files, warnings } = readEvidence(root, names);
    // What can join a checkpoint depends on the corrected dates.
    const redate = redater(from.outward.concat(eventsIn(files)));
    const dated = files.map(({ name, events }) => ({ name, events: redate(events) }));
    return { from, now: now ?? -Infinity, files: dated, warnings };
  };
  const saved = loadCheckpoint(root);
  const beyond = saved !== null && saved.stamps === stampsOf(stamped, saved.names) ? readBeyond(saved) : null;
  if (beyond !== null && follows(beyond.from, beyond.files)) return beyond;
  return readBeyond({ totals: newTotals(), names: [], stamps: '', through: '', outward: [], inward: '' });
}

/** Whether the other files leave the checkpoint's totals as they are. */
function follows({ through, inward }: Checkpoint, files: Files): boolean {
  const events = eventsIn(files);
  return (
    events.every((event) => momentOf(event) > through) && JSON.stringify(correctionsOfOtherFiles(events)) === inward
  );
}

/** The files that a checkpoint can take on: not the latest, and only those that end before any other begins. */
function settledAmong({ files, now }: Beyond, stamped: Stamps, quicklyRead: number): Files {
  const isStill = (name: string): boolean => (stamped.get(name)?.changed ?? Infinity) < now;
  const latestFirst = files
    .filter(({ events }) => events.length > 0)
    .map(({ name, events }) => {
      const moments = events.map(momentOf);
      return { name, first: moments.reduce(earlier), last: moments.reduce(later) };
    })
    .sort((a, b) => Number(a.first < b.first) - Number(a.first > b.first));
  let bytes = 0;
  let end = NEVER;
  for (const { name, first, last } of latestFirst) {
    bytes += stamped.get(name)?.size ?? 0;
    if (bytes <= quicklyRead || last >= end || !isStill(name)) end = first;
  }
  const settled = new Set(latestFirst.filter(({ last }) => last < end).map(({ name }) => name));
  // A quiz that was never answered has no event to date it by, but its name sorts by time.
  const lastName = [...settled].reduce(later, '');
  return files.filter(({ name, events }) => (events.length > 0 ? settled.has(name) : name < lastName && isStill(name)));
}

/** These sort as the timeline does. */
function momentOf({ day, at }: Stamp): string {
  return day + at;
}

function earlier(a: string, b: string): string {
  return a < b ? a : b;
}

function later(a: string, b: string): string {
  return earlier(a, b) === a ? b : a;
}

function stampFiles(root: string): Stamps {
  const folder = join(root, EVIDENCE_FOLDER);
  const stamped: Stamps = new Map();
  for (const name of evidenceNames(root)) {
    const isThere = attempt(() => {
      const { ino, size, mtimeMs, ctimeMs } = fs.statSync(`${folder}/${name}`);
      stamped.set(name, { stamp: `${ino} ${size} ${mtimeMs} ${ctimeMs}`, size, changed: ctimeMs });
    });
    if (!isThere) stamped.set(name, null);
  }
  return stamped;
}

function stampsOf(stamped: Stamps, names: readonly string[]): string {
  return hashOf(names.map((name) => stamped.get(name)?.stamp).join());
}

function sizeOf(stamped: Stamps, names: readonly string[]): number {
  return names.reduce((sum, name) => sum + (stamped.get(name)?.size ?? 0), 0);
}

export const CHECKPOINT_PATH = `${STATE_FOLDER}/totals.bin`;
const CHECKSUM_BYTES = 32;

/** The totals of the older evidence files. Losing it costs only time. */
interface Checkpoint {
  totals: Totals;
  /** The files that it covers, and a hash of their stamps. */
  names: string[];
  stamps: string;
  /** The day and time of its latest event. Every event of another file must be later. */
  through: string;
  /** Its own events that can correct those of other files. */
  outward: LastingEvent[];
  /** The events of other files that can correct its own, as JSON. The totals hold for just these. */
  inward: string;
}

/** Null if there is none, or it is damaged, or other code wrote it. */
export function loadCheckpoint(root: string): Checkpoint | null {
  let bytes = Buffer.of();
  attempt(() => {
    bytes = fs.readFileSync(join(root, CHECKPOINT_PATH));
  });
  const content = bytes.subarray(CHECKSUM_BYTES);
  if (content.length === 0 || !checksumOf(content).equals(bytes.subarray(0, CHECKSUM_BYTES))) return null;
  const saved: Omit<Checkpoint, 'totals'> & { totals: PackedTotals } = deserialize(content);
  return { ...saved, totals: unpackTotals(saved.totals) };
}

function saveCheckpoint(root: string, checkpoint: Checkpoint): void {
  const content = serialize({ ...checkpoint, totals: packTotals(checkpoint.totals) });
  ifWritable(() => writeFile(root, CHECKPOINT_PATH, Buffer.concat([checksumOf(content), content])));
}

/** Now, in the milliseconds and to the tick of the disk's own clock. Null if the vault cannot be written to. */
export function diskTime(root: string): number | null {
  return ifWritable(() => withLock(root, () => fs.statSync(join(root, STATE_FOLDER, 'lock')).ctimeMs));
}

function checksumOf(content: Uint8Array): Buffer {
  return createHash('sha256').update(`${SOURCE_HASH} ${process.versions.v8}`).update(content).digest();
}
