import { addDays, type Day, daysBetween } from './day.ts';
import type { Fields, Node } from './node.ts';
import { MISSING_FIELDS } from './node.ts';
import { scoreTest, study } from './scoring.ts';
import type { Scheduling } from './settings.ts';

export const MINUTES_PER_REVIEW = 10;
export const MINUTES_PER_NEW_NODE = 15;

/** The nodes that are under way. A `Queue` is one. */
export interface Started {
  today: Day;
  due: readonly { node: Node }[];
  neverTested: readonly { node: Node }[];
  /** Soonest first. */
  coming: readonly { node: Node; on: Day }[];
}

/**
 * Minutes of reviews on each of the next `days` days, today first, if each review is done on its day and passed.
 * All that is overdue falls on today.
 */
export function loadOf(started: Started, scheduling: Scheduling, days: number): number[] {
  const { today, due, neverTested, coming } = started;
  const load = new Array<number>(days).fill(0);
  for (const { node } of [...due, ...neverTested]) addReviews(load, node.fields, today, today, scheduling);
  for (const { node, on } of coming) addReviews(load, node.fields, on, today, scheduling);
  return load;
}

/** The same for one node that is studied today. Its `MINUTES_PER_NEW_NODE` are not included. */
export function loadOfNewNode(today: Day, scheduling: Scheduling, days: number): number[] {
  const load = new Array<number>(days).fill(0);
  addReviews(load, study(MISSING_FIELDS, today).fields, addDays(today, scheduling.delayed_min_days), today, scheduling);
  return load;
}

function addReviews(load: number[], before: Fields, first: Day, today: Day, scheduling: Scheduling): void {
  let fields: Fields = { ...before, last_tested: null };
  for (let on: Day | null = first; on !== null && daysBetween(today, on) < load.length; on = fields.next_review) {
    const place = daysBetween(today, on);
    load[place] = (load[place] ?? 0) + MINUTES_PER_REVIEW;
    fields = scoreTest(fields, { result: 'pass', day: on, confidence: null, tooSoon: null }, scheduling).fields;
  }
}
