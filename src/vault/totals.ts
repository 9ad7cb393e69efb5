import fs from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../changes/hash.ts';
import { addDays, type Day, laterDay } from '../core/day.ts';
import { reachingOut, timelineOf } from '../progress/history.ts';
import { addEvents, newTotals, type Totals } from '../progress/totals.ts';
import { type Checkpoint, diskTime, loadCheckpoint, saveCheckpoint } from './checkpoint.ts';
import { attempt } from './disk.ts';
import { EVIDENCE_FOLDER } from './guard.ts';
import { type Evidence, eventsIn, evidenceNames, readEvidence } from './history.ts';

/** The quizzes of these last days may still be answered, undone or synced, so no checkpoint covers them. */
const UNSETTLED_DAYS = 3;
/** Bytes of evidence. Less is read in a few milliseconds, so it earns no new checkpoint. */
const WORTH_SAVING = 1_000_000;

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
export function readTotals({ root, today }: { root: string; today: Day }, worthSaving = WORTH_SAVING): ReadTotals {
  const stamped = stampFiles(root);
  const { from, files, warnings, now } = readBeyondCheckpoint(root, stamped, worthSaving);
  const isStill = (name: string): boolean => (stamped.get(name)?.changed ?? Infinity) < now;
  const settled = settledAmong(files, addDays(today, 1 - UNSETTLED_DAYS), isStill);
  const settledNames = settled.map(({ name }) => name);
  if (settled.length === 0 || sizeOf(stamped, settledNames) < worthSaving) {
    return { totals: addEvents(from.totals, timelineOf(eventsIn(files), from.outward)), warnings };
  }
  const names = new Set([...from.names, ...settledNames]);
  const older = eventsIn(settled);
  const recent = eventsIn(files.filter(({ name }) => !names.has(name)));
  const inward = reachingOut(recent);
  const next: Checkpoint = {
    totals: addEvents(from.totals, timelineOf(older, [...from.outward, ...inward])),
    names: [...names],
    stamps: stampsOf(stamped, [...names]),
    through: older.map(({ day }) => day).reduce(laterDay, from.through),
    outward: [...from.outward, ...reachingOut(older)],
    inward: JSON.stringify(inward),
  };
  saveCheckpoint(root, next);
  return { totals: addEvents(next.totals, timelineOf(recent, next.outward)), warnings };
}

function readBeyondCheckpoint(root: string, stamped: Stamps, worthSaving: number): Beyond {
  const readBeyond = (from: Checkpoint): Beyond => {
    const covered = new Set(from.names);
    const names = [...stamped.keys()].filter((name) => !covered.has(name));
    const now = sizeOf(stamped, names) >= worthSaving ? diskTime(root) : null;
    return { from, now: now ?? -Infinity, ...readEvidence(root, names) };
  };
  const saved = loadCheckpoint(root);
  const beyond = saved !== null && saved.stamps === stampsOf(stamped, saved.names) ? readBeyond(saved) : null;
  if (beyond !== null && follows(beyond.from, beyond.files)) return beyond;
  return readBeyond({ totals: newTotals(), names: [], stamps: '', through: null, outward: [], inward: '' });
}

/** Whether the other files leave the checkpoint's totals as they are. */
function follows({ through, inward }: Checkpoint, files: Files): boolean {
  const events = eventsIn(files);
  return events.every(({ day }) => through === null || day > through) && JSON.stringify(reachingOut(events)) === inward;
}

/** The files whose events are all from before `day`, and from earlier days than any event of the others. */
function settledAmong(files: Files, day: Day, isStill: (name: string) => boolean): Files {
  const spans = files.flatMap((file) => {
    const days = [...new Set(file.events.map((event) => event.day))].sort();
    const [first, last] = [days[0], days.at(-1)];
    return first && last ? [{ file, first, last }] : [];
  });
  let end: string = day;
  for (const { file, first, last } of spans.toSorted((a, b) => Number(a.first < b.first) - Number(a.first > b.first))) {
    if (first < end && (last >= end || !isStill(file.name))) end = first;
  }
  const settled = new Set(spans.filter(({ last }) => last < end).map(({ file }) => file));
  // A quiz that was never answered has no event to date it by, but its name sorts by time.
  const latest = files.findLast((file) => settled.has(file))?.name ?? '';
  return files.filter(
    (file) => settled.has(file) || (file.events.length === 0 && file.name < latest && isStill(file.name)),
  );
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
