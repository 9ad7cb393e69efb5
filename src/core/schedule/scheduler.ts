import { addDays, type Day } from '../model/day.ts';
import { type Fields, type FsrsFields, isPlaced } from '../model/node.ts';
import { passes, type Result } from '../model/result.ts';
import type { SchedulerName, Scheduling } from '../model/settings.ts';
import { daysUntil } from './fsrs.ts';
import { rung, TOP_RUNG } from './ladder.ts';
import { memoryAfter, ratingOf } from './memory.ts';

/** When a node comes back. A scheduler chooses only this, and its own state. */
export interface NextReview {
  /** The interval in days, counted from the day of the test. */
  days: number;
  fields: FsrsFields & { next_review: Day };
  /** For the preview: "ladder_days[2] = +7 days". */
  reason: string;
}

type Scheduler = (before: Fields, result: Result, day: Day, scheduling: Scheduling) => NextReview;

const BY_NAME: Record<SchedulerName, Scheduler> = { ladder: byLadder, fsrs: byFsrs };

/** The next review after a delayed test on `day`. `before` has the node's fields before that test is recorded. */
export function nextReview(before: Fields, result: Result, day: Day, scheduling: Scheduling): NextReview {
  if (isPlaced(before) && passes(result, scheduling.pass_threshold)) {
    const top = onRung(TOP_RUNG, day, scheduling);
    return { ...top, reason: `placed, so ${top.reason}` };
  }
  return BY_NAME[scheduling.scheduler](before, result, day, scheduling);
}

/** After a hint, or giving up too soon: back on the ladder's first rung under either scheduler. The memory stays. */
export function earlyReview(before: Fields, day: Day, scheduling: Scheduling): NextReview {
  const early = onRung(0, day, scheduling);
  // `fsrs_due` moves too. Otherwise this would look like a test on the ladder, which makes the FSRS state stale.
  if (scheduling.scheduler !== 'fsrs' || before.fsrs_due !== before.next_review) return early;
  return { ...early, fields: { ...early.fields, fsrs_due: early.fields.next_review } };
}

function byLadder(before: Fields, result: Result, day: Day, scheduling: Scheduling): NextReview {
  return onRung(passes(result, scheduling.pass_threshold) ? before.passes_in_a_row + 1 : 0, day, scheduling);
}

function onRung(passesInARow: number, day: Day, scheduling: Scheduling): NextReview {
  const { index, days } = rung(passesInARow, scheduling);
  return { days, fields: { next_review: addDays(day, days) }, reason: `ladder_days[${index}] = +${inDays(days)}` };
}

function byFsrs(before: Fields, result: Result, day: Day, scheduling: Scheduling): NextReview {
  const { retention, delayed_min_days } = scheduling;
  const rating = ratingOf(result, scheduling);
  const { memory, seed } = memoryAfter(before, rating, day, scheduling);
  const wanted = daysUntil(memory, retention);
  // A review that came sooner would not count.
  const days = Math.max(wanted, delayed_min_days);
  const next_review = addDays(day, days);
  const from = seed === null ? '' : `, starting from its interval of ${inDays(seed)}`;
  const rule = days > wanted ? 'delayed_min_days' : `${Number((retention * 100).toFixed(1))}% recall`;
  return {
    days,
    fields: {
      next_review,
      fsrs_stability: memory.stability,
      fsrs_difficulty: memory.difficulty,
      fsrs_last_review: day,
      fsrs_due: next_review,
    },
    reason: `FSRS rates it ${rating}${from}; ${rule} = +${inDays(days)}`,
  };
}

function inDays(days: number): string {
  return `${days} ${days === 1 ? 'day' : 'days'}`;
}
