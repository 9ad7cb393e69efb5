import fs from 'node:fs';
import { join } from 'node:path';
import { hashText } from '../../core/hash.ts';
import type { Stamp } from '../../core/model/event.ts';
import { addEvents } from '../../progress/fold.ts';
import type { Uncounted } from '../../progress/history.ts';
import { correctionsOfOtherFiles, timelineOf } from '../../progress/history.ts';
import { redater } from '../../progress/redated.ts';
import type { RawTotals } from '../../progress/totals.ts';
import { newTotals } from '../../progress/totals.ts';
import { loadCache, saveCache } from '../cache-file.ts';
import { attempt, ifWritable } from '../disk.ts';
import { EVIDENCE_FOLDER, STATE_FOLDER } from '../guard.ts';
import { withLock } from '../write/lock.ts';
import type { Checkpoint } from './checkpoint.ts';
import { packCheckpoint, unpackCheckpoint } from './checkpoint.ts';
import { type Evidence, eventsIn, evidenceNames, readEvidence } from './history.ts';

/**
 * Bytes of evidence that are read in a few milliseconds: two tests, or a day's review. Less earns no new checkpoint, and the latest
 * so many stay out of it, as they may still be answered, undone or overtaken by another device's.
 */
const QUICKLY_READ = 50_000;

export const CHECKPOINT_NAME = 'totals.bin';
export const DETAILS_NAME = 'details.bin';

/** Sorts after every moment. */
const NEVER = '~';
const DAY_LENGTH = 'YYYY-MM-DD'.length;

export interface ReadTotals {
  totals: RawTotals;
  uncounted: Uncounted[];
  /** A hash of the stamps of all the files. */
  stamps: string;
}

interface Reading {
  quicklyRead?: number;
  /** What an earlier call gave. It is given again if no file has changed. */
  known?: ReadTotals | undefined;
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
interface Uncovered extends Evidence {
  from: Checkpoint;
  /** The disk's time before they were read. A file that last changed before it cannot change again unseen. */
  now: number;
}

/** The totals of all the evidence: those of the checkpoint, if it still holds, moved on by the files that it lacks. */
export function readTotals(root: string, { quicklyRead = QUICKLY_READ, known }: Reading = {}): ReadTotals {
  const stamped = stampFiles(root);
  const stamps = stampsOf(stamped, [...stamped.keys()]);
  if (known?.stamps === stamps) return known;
  const uncovered = readUncovered(root, stamped, quicklyRead);
  const { from, files, uncounted } = uncovered;
  const settled = settledAmong(uncovered, stamped, quicklyRead);
  const settledNames = settled.map(({ name }) => name);
  if (sizeOf(stamped, settledNames) < quicklyRead) {
    return { totals: addEvents(from.totals, timelineOf(eventsIn(files), from.ownCorrections)), uncounted, stamps };
  }
  const names = new Set([...from.names, ...settledNames]);
  const older = eventsIn(settled);
  const recent = eventsIn(files.filter(({ name }) => !names.has(name)));
  const correctedBy = correctionsOfOtherFiles(recent);
  const next: Checkpoint = {
    totals: addEvents(from.totals, timelineOf(older, [...from.ownCorrections, ...correctedBy])),
    names: [...names],
    stamps: stampsOf(stamped, [...names]),
    through: older.map(momentOf).reduce(later, from.through),
    ownCorrections: [...from.ownCorrections, ...correctionsOfOtherFiles(older)],
    correctedBy: JSON.stringify(correctedBy),
  };
  saveCheckpoint(root, next);
  return { totals: addEvents(next.totals, timelineOf(recent, next.ownCorrections)), uncounted, stamps };
}

function readUncovered(root: string, stamped: Stamps, quicklyRead: number): Uncovered {
  const readAfter = (from: Checkpoint): Uncovered => {
    const covered = new Set(from.names);
    const names = [...stamped.keys()].filter((name) => !covered.has(name));
    // Asking the disk takes the lock, so it waits until there can be enough to save beside the latest files.
    const now = sizeOf(stamped, names) >= 2 * quicklyRead ? diskTime(root) : null;
    const { files, uncounted } = readEvidence(root, names);
    // What can join a checkpoint depends on the corrected dates.
    const redate = redater(from.ownCorrections.concat(eventsIn(files)));
    const dated = files.map(({ name, events }) => ({ name, events: redate(events) }));
    return { from, now: now ?? -Infinity, files: dated, uncounted };
  };
  const saved = loadCheckpoint(root);
  const uncovered = saved !== null && saved.stamps === stampsOf(stamped, saved.names) ? readAfter(saved) : null;
  if (uncovered !== null && follows(uncovered.from, uncovered.files)) return uncovered;
  return readAfter({ totals: newTotals(), names: [], stamps: '', through: '', ownCorrections: [], correctedBy: '' });
}

/** Whether the other files leave the checkpoint's totals as they are. */
function follows({ through, correctedBy }: Checkpoint, files: Files): boolean {
  const events = eventsIn(files);
  return (
    events.every((event) => momentOf(event) > through) &&
    JSON.stringify(correctionsOfOtherFiles(events)) === correctedBy
  );
}

/** The files that a checkpoint can take on: not the latest, no quiz that may go on, and only those that end before any other begins. */
function settledAmong({ files, now }: Uncovered, stamped: Stamps, quicklyRead: number): Files {
  const isStill = (name: string): boolean => (stamped.get(name)?.changed ?? Infinity) < now;
  const latestFirst = files
    .filter(({ events }) => events.length > 0)
    .map(({ name, events }) => {
      const moments = events.map(momentOf);
      const isOpen = events.some(({ type }) => type === 'verdict') && !events.some(({ type }) => type === 'finished');
      return { name, first: moments.reduce(earlier), last: moments.reduce(later), isOpen };
    })
    .sort((a, b) => Number(a.first < b.first) - Number(a.first > b.first));
  let bytes = 0;
  let end = NEVER;
  const latestDay = latestFirst[0]?.first.slice(0, DAY_LENGTH) ?? '';
  for (const { name, first, last, isOpen } of latestFirst) {
    bytes += stamped.get(name)?.size ?? 0;
    if (bytes <= quicklyRead || (isOpen && first >= latestDay) || last >= end || !isStill(name)) end = first;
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
  return hashText(names.map((name) => stamped.get(name)?.stamp).join());
}

function sizeOf(stamped: Stamps, names: readonly string[]): number {
  return names.reduce((sum, name) => sum + (stamped.get(name)?.size ?? 0), 0);
}

export function loadCheckpoint(root: string): Checkpoint | null {
  const bytes = loadCache(root, CHECKPOINT_NAME);
  return (
    bytes &&
    unpackCheckpoint(bytes, {
      load: ({ stamps, correctedBy }) => loadCache(root, DETAILS_NAME, stamps + correctedBy),
      refold: ({ names, correctedBy }) =>
        addEvents(newTotals(), timelineOf(eventsIn(readEvidence(root, names).files), JSON.parse(correctedBy))),
    })
  );
}

function saveCheckpoint(root: string, checkpoint: Checkpoint): void {
  const { totals, details } = packCheckpoint(checkpoint);
  saveCache(root, DETAILS_NAME, details, checkpoint.stamps + checkpoint.correctedBy);
  saveCache(root, CHECKPOINT_NAME, totals);
}

/** Now, in the milliseconds and to the tick of the disk's own clock. Null if the vault cannot be written to. */
export function diskTime(root: string): number | null {
  return ifWritable(() => withLock(root, () => fs.statSync(join(root, STATE_FOLDER, 'lock')).ctimeMs));
}
