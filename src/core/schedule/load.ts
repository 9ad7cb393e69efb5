import { addDays, type Day, daysBetween, laterDay } from '../model/day.ts';
import type { Fields, Node } from '../model/node.ts';
import { MISSING_FIELDS } from '../model/node.ts';
import type { Scheduling, Settings } from '../model/settings.ts';
import { nextReview } from './scheduler.ts';
import { study } from './scoring.ts';

export const MINUTES_PER_NEW_NODE = 15;

/** How far `roomForNewTopics` looks ahead. Chosen with bench/simulate.mjs. */
const WEEKS_AHEAD = 2;

/** Nothing is projected from this day on: an interval may be a century long, and the calendar ends in 9999. */
const LAST_PROJECTED = '9800-01-01';

/** The nodes that are under way. A `Queue` fits this type. */
export interface Started {
  today: Day;
  /** The minutes that one node's test takes. */
  testMinutes: number;
  due: readonly { node: Node }[];
  neverTested: readonly { node: Node }[];
  /** Soonest first. */
  coming: readonly { node: Node; on: Day }[];
}

/**
 * Minutes of reviews on each of the next `days` days, today first, if each review is done on its day and passed.
 * All that is overdue falls on today. The count stops once it is past `enough` minutes in all.
 */
export function loadOf(started: Started, scheduling: Scheduling, days: number, enough = Infinity): number[] {
  const { today, due, neverTested, coming } = started;
  const load = new Array<number>(days).fill(0);
  let total = 0;
  for (const { node } of [...due, ...neverTested]) {
    if (total > enough) break;
    total += addReviews(load, node.fields, started, firstThatCounts(node.fields, today, scheduling), scheduling);
  }
  for (const { node, on } of coming) {
    const first = daysBetween(today, on);
    if (total > enough || first >= days) break;
    total += addReviews(load, node.fields, started, first, scheduling);
  }
  return load;
}

/** As `loadOf`, for a node that is first studied today. `MINUTES_PER_NEW_NODE` are not included. */
export function loadOfNewNode(started: Started, scheduling: Scheduling, days: number): number[] {
  const load = new Array<number>(days).fill(0);
  addReviews(load, study(MISSING_FIELDS, started.today).fields, started, scheduling.delayed_min_days, scheduling);
  return load;
}

/** How many new topics the coming weeks have room to test. The first week must fit by itself, not only on average. */
export function roomForNewTopics(started: Started, { schedule, scheduling }: Settings, spentToday: number): number {
  const weekly = schedule.sessions_per_week * schedule.minutes_per_session;
  const load = loadOf(started, scheduling, 7 * WEEKS_AHEAD, weekly * WEEKS_AHEAD);
  const ofNewNode = loadOfNewNode(started, scheduling, 7 * WEEKS_AHEAD);
  let room = Infinity;
  for (let weeks = 1; weeks <= WEEKS_AHEAD; weeks++) {
    const free = weekly * weeks - spentToday - sumOfWeeks(load, weeks);
    if (free < 0) return 0;
    room = Math.min(room, Math.floor(free / Math.max(started.testMinutes, sumOfWeeks(ofNewNode, weeks))));
  }
  // An empty week gets one topic even if that topic's tests do not fit. Otherwise a small budget would get none.
  return Math.max(room, spentToday + sumOfWeeks(load, 1) === 0 ? 1 : 0);
}

function sumOfWeeks(load: readonly number[], weeks: number): number {
  return load.slice(0, 7 * weeks).reduce((total, more) => total + more, 0);
}

/** The days from today until a test of the node would count. */
function firstThatCounts({ last_studied, last_tested }: Fields, today: Day, scheduling: Scheduling): number {
  const seen = laterDay(last_studied, last_tested);
  return seen === null ? 0 : Math.max(0, daysBetween(today, seen) + scheduling.delayed_min_days);
}

/** Adds a node's reviews to `load`, starting `first` days from today and passing each. Returns the minutes added. */
function addReviews(
  load: number[],
  before: Fields,
  { today, testMinutes }: Started,
  first: number,
  scheduling: Scheduling,
): number {
  if (today >= LAST_PROJECTED) return 0;
  let fields = before;
  let added = 0;
  for (let ahead = first; ahead < load.length; ) {
    load[ahead] = (load[ahead] ?? 0) + testMinutes;
    added += testMinutes;
    const day = addDays(today, ahead);
    const next = nextReview(fields, 'pass', day, scheduling);
    fields = { ...fields, ...next.fields, last_tested: day, passes_in_a_row: fields.passes_in_a_row + 1 };
    ahead += next.days;
  }
  return added;
}
