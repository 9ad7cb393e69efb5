import { addDays, type Day, laterDay } from '../model/day.ts';
import type { Fields } from '../model/node.ts';
import { passes } from '../model/result.ts';
import { countsKey, fieldsWith, type Schedule, scheduleKey, scheduleOf } from '../model/schedule.ts';
import type { Scheduling } from '../model/settings.ts';
import { withBareResults } from './bare-results.ts';
import { afterResult, afterResults, coversOf, inOrder, type PastResult, type Results, sessionsOf } from './replay.ts';

/** A node that does not reflect its results. */
export interface Drift {
  /** The fields that replaying the results gives. */
  fields: Fields;
  /** The hash of the replayed results (see `coversOf`), for the event that records the repair. */
  covers: string;
  /** True if two versions of the note each got results, as on two devices. False if the node only lost its latest result. */
  isMerged: boolean;
  /** The day of the latest result. */
  on: Day;
}

/** The state of a replay: the schedule that the results so far lead to. */
interface Replay {
  schedule: Schedule;
  /**
   * Which differences from `schedule` count as the learner's own edits. A merge can give any value, so after two
   * versions of the node have met, no difference is taken for an edit.
   */
  edits: 'any' | 'dates' | 'none';
  isMerged: boolean;
  /** Every schedule that the node has had, on any device. */
  known: Schedule[];
}

/** Null if the node reflects its results. Results dated after tomorrow cannot be put in order, and give null too. */
export function driftOf(fields: Fields, evidence: Results, scheduling: Scheduling, today: Day): Drift | null {
  const results = inOrder(evidence.results);
  const last = results.at(-1);
  const tomorrow = addDays(today, 1);
  if (last === undefined || results.some(({ on }) => on > tomorrow)) return null;
  const days = sessionsOf(results);
  const drift = (schedule: Schedule, isMerged: boolean): Drift => {
    const { kind, prereqs, sources } = fields;
    const sessions = [...new Set([...fields.sessions, ...days])].sort();
    const covers = coversOf(results).at(-1) ?? '';
    const placed = ownPlacing(fields, results, scheduling) ?? schedule.placed ?? null;
    return {
      fields: { ...fieldsWith(schedule), kind, prereqs, sources, sessions, placed },
      covers,
      isMerged,
      on: last.on,
    };
  };
  const replay = replayOf(results, evidence.replays, scheduling);
  if (replay === null) {
    const replayed = withBareResults(fields, results, scheduling);
    return replayed && drift(scheduleOf(replayed), fields.sessions.includes(last.on));
  }
  const hasAllSessions = !replay.isMerged || days.every((day) => fields.sessions.includes(day));
  if (hasAllSessions && reflects(scheduleOf(fields), replay)) return null;
  const isOwnConfidence = !replay.known.some(({ confidence }) => confidence === fields.confidence);
  const confidence = (isOwnConfidence ? fields.confidence : null) ?? replay.schedule.confidence;
  return drift({ ...replay.schedule, confidence }, replay.edits === 'none');
}

/** The note's `placed`, unless a fail has ended it. Placing a topic without a test leaves no evidence to replay. */
function ownPlacing({ placed }: Fields, results: readonly PastResult[], scheduling: Scheduling): Fields['placed'] {
  if (placed === null) return null;
  const endsIt = ({ result, on, before }: PastResult): boolean =>
    result !== undefined &&
    !passes(result, scheduling.pass_threshold) &&
    (before?.placed === placed || (placed !== true && on > placed));
  return results.some(endsIt) ? null : placed;
}

/** Replays the results in order. Null if no event records the node's schedule, as none of release 1.0.0 does. */
function replayOf(results: readonly PastResult[], replays: Results['replays'], scheduling: Scheduling): Replay | null {
  const byCovers = new Map(replays.map(({ covers, after }) => [covers, after]));
  const covers = replays.length === 0 ? [] : coversOf(results);
  const known = replays.map(({ after }) => after);
  let replay: Replay | null = null;
  for (const [index, past] of results.entries()) {
    if (past.before) replay ??= start(past.before, results.slice(0, index), known, scheduling);
    replay &&= advance(replay, past, scheduling);
    if (past.before && past.after) known.push(past.before, past.after);
    const replayed = byCovers.get(covers[index] ?? '');
    if (replayed) replay = { schedule: replayed, edits: 'dates', isMerged: true, known };
  }
  return replay;
}

/** Starts from the first schedule on record, plus any earlier results that this schedule plainly lacks. */
function start(first: Schedule, earlier: readonly PastResult[], known: Schedule[], scheduling: Scheduling): Replay {
  const reached = [first.last_session, first.last_tested, first.last_studied].reduce(laterDay) ?? '';
  const lost = earlier.filter(({ what, on }) => what !== 'hint' && on > reached);
  const schedule = scheduleOf(afterResults(fieldsWith(first), lost, scheduling));
  return { schedule, edits: lost.length > 0 ? 'none' : 'any', isMerged: lost.length > 0, known };
}

/**
 * If a result was written on top of all earlier results, its recorded `after` is taken as it is, which keeps the
 * learner's edits and changed settings. Otherwise the result is scored again.
 */
function advance(replay: Replay, past: PastResult, scheduling: Scheduling): Replay {
  const { before, after } = past;
  if (before && after && reflects(before, replay)) return { ...replay, schedule: after, edits: 'any' };
  const schedule = scheduleOf(afterResult(fieldsWith(replay.schedule), past, scheduling));
  const versions = new Set([replay.schedule, schedule, after ?? schedule].map(scheduleKey));
  return { ...replay, schedule, edits: after && versions.size > 1 ? 'none' : replay.edits, isMerged: true };
}

/** Whether a note with the schedule `found` has all the replayed results, allowing for the learner's own edits. */
function reflects(found: Schedule, { schedule, edits, known }: Replay): boolean {
  const key = scheduleKey(found);
  if (key === scheduleKey(schedule)) return true;
  const hasSameCounts = countsKey(found) === countsKey(schedule);
  if (edits === 'none' || (edits === 'dates' && !hasSameCounts)) return false;
  if (known.some((older) => scheduleKey(older) === key)) return false;
  // Tell an older version of the note, edited since, from a date that the learner corrected. A correction leaves the
  // counts alone, and gives a date that the node never had.
  return !(['last_tested', 'last_studied'] as const).some((name) => {
    const day = schedule[name] ?? '';
    const isBehind = (found[name] ?? '') < day && (found.last_session ?? '') < day;
    return isBehind && (!hasSameCounts || known.some((older) => older[name] === found[name]));
  });
}

/** Completes a sentence that begins with the node. */
export function driftText({ isMerged, on }: Drift): string {
  return isMerged
    ? 'has results from two versions of its note, and does not show them all'
    : `has lost its result of ${on}`;
}
