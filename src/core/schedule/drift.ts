import { addDays, type Day, laterDay } from '../model/day.ts';
import type { Fields } from '../model/node.ts';
import { countsKey, fieldsWith, type Schedule, scheduleKey, scheduleOf } from '../model/schedule.ts';
import type { Scheduling } from '../model/settings.ts';
import { withBareResults } from './bare-results.ts';
import { afterResult, afterResults, coversOf, inOrder, type PastResult, type Results, sessionsOf } from './replay.ts';

/** A node that does not reflect its results. */
export interface Drift {
  /** As replaying them gives. */
  fields: Fields;
  /** For the event that records the repair. */
  covers: string;
  /** Whether results were written without knowing of each other. Otherwise the node has lost its latest. */
  isMerged: boolean;
  /** The day of the latest result. */
  on: Day;
}

/** Where the results so far lead. */
interface Course {
  schedule: Schedule;
  /**
   * What a node may differ in and still reflect them. A merge can give any value, so where two versions of the node
   * have met, a difference cannot be taken for the learner's edit.
   */
  edits: 'any' | 'dates' | 'none';
  isMerged: boolean;
  /** Every schedule that the node has had, on any device. */
  known: Schedule[];
}

/** Null if the node reflects its results. Those of a clock that ran ahead cannot be put in order, and give null too. */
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
    return { fields: { ...fieldsWith(schedule), kind, prereqs, sources, sessions }, covers, isMerged, on: last.on };
  };
  const course = courseOf(results, evidence.replays, scheduling);
  if (course === null) {
    const replayed = withBareResults(fields, results, scheduling);
    return replayed && drift(scheduleOf(replayed), fields.sessions.includes(last.on));
  }
  const hasDays = !course.isMerged || days.every((day) => fields.sessions.includes(day));
  if (hasDays && reflects(scheduleOf(fields), course)) return null;
  const isOwnConfidence = !course.known.some(({ confidence }) => confidence === fields.confidence);
  const confidence = (isOwnConfidence ? fields.confidence : null) ?? course.schedule.confidence;
  return drift({ ...course.schedule, confidence }, course.edits === 'none');
}

/** Null if no event says what the node looked like. */
function courseOf(results: readonly PastResult[], replays: Results['replays'], scheduling: Scheduling): Course | null {
  const byCovers = new Map(replays.map(({ covers, after }) => [covers, after]));
  const covers = replays.length === 0 ? [] : coversOf(results);
  const known = replays.map(({ after }) => after);
  let course: Course | null = null;
  for (const [index, past] of results.entries()) {
    if (past.before) course ??= start(past.before, results.slice(0, index), known, scheduling);
    course &&= advance(course, past, scheduling);
    if (past.before && past.after) known.push(past.before, past.after);
    const replayed = byCovers.get(covers[index] ?? '');
    if (replayed) course = { schedule: replayed, edits: 'dates', isMerged: true, known };
  }
  return course;
}

/** From the first schedule that is on record, with the earlier results that it plainly lacks. */
function start(first: Schedule, earlier: readonly PastResult[], known: Schedule[], scheduling: Scheduling): Course {
  const reached = [first.last_session, first.last_tested, first.last_studied].reduce(laterDay) ?? '';
  const lost = earlier.filter(({ what, on }) => what !== 'hint' && on > reached);
  const schedule = scheduleOf(afterResults(fieldsWith(first), lost, scheduling));
  return { schedule, edits: lost.length > 0 ? 'none' : 'any', isMerged: lost.length > 0, known };
}

/** What a result wrote stands if it was written on all that came before. So edits and changed settings are kept. */
function advance(course: Course, past: PastResult, scheduling: Scheduling): Course {
  const { before, after } = past;
  if (before && after && reflects(before, course)) return { ...course, schedule: after, edits: 'any' };
  const schedule = scheduleOf(afterResult(fieldsWith(course.schedule), past, scheduling));
  const versions = new Set([course.schedule, schedule, after ?? schedule].map(scheduleKey));
  return { ...course, schedule, edits: after && versions.size > 1 ? 'none' : course.edits, isMerged: true };
}

function reflects(found: Schedule, { schedule, edits, known }: Course): boolean {
  const key = scheduleKey(found);
  if (key === scheduleKey(schedule)) return true;
  const hasCounts = countsKey(found) === countsKey(schedule);
  if (edits === 'none' || (edits === 'dates' && !hasCounts)) return false;
  if (known.some((older) => scheduleKey(older) === key)) return false;
  // An older version that was edited since. A date that was corrected leaves the counts, and is one that it never had.
  return !(['last_tested', 'last_studied'] as const).some((name) => {
    const day = schedule[name] ?? '';
    const isBehind = (found[name] ?? '') < day && (found.last_session ?? '') < day;
    return isBehind && (!hasCounts || known.some((older) => older[name] === found[name]));
  });
}

/** Completes a sentence that begins with the node. */
export function driftText({ isMerged, on }: Drift): string {
  return isMerged
    ? 'has results from two versions of its note, and does not show them all'
    : `has lost its result of ${on}`;
}
