import { addDays, type Day, daysBetween } from '../model/day.ts';
import type { Fields } from '../model/node.ts';

/** The dates of two places on Earth differ by at most this many days. A date further ahead is a wrong clock or a typo. */
const DAYS_BETWEEN_ZONES = 2;

export function lastPlausibleDay(today: Day): Day {
  return addDays(today, DAYS_BETWEEN_ZONES);
}

/** After a flight west the date can be a day behind the last test. A test then shares that test's day. */
export function dayOfTest({ last_tested }: Pick<Fields, 'last_tested'>, today: Day): Day {
  return last_tested !== null && daysBetween(today, last_tested) === 1 ? last_tested : today;
}

/** A day after `limit` on which the node claims a test, study or session, if there is such a day. */
export function recordedDayAfter({ last_tested, last_studied, sessions }: Fields, limit: Day): Day | undefined {
  if (last_tested !== null && last_tested > limit) return last_tested;
  return last_studied !== null && last_studied > limit ? last_studied : sessions.find((day) => day > limit);
}

/** The fields that change when dates far in the future are moved to today. `next_review` keeps its distance from the test. */
export function redatedToToday(fields: Fields, today: Day): Partial<Fields> {
  const limit = lastPlausibleDay(today);
  const { last_tested, last_studied, sessions, next_review, fsrs_last_review, fsrs_due } = fields;
  const changed: Partial<Fields> = {};
  if (last_studied !== null && last_studied > limit) changed.last_studied = today;
  if (fields.placed !== null && fields.placed !== true && fields.placed > limit) changed.placed = today;
  if (sessions.some((day) => day > limit)) {
    changed.sessions = [...new Set(sessions.map((day) => (day > limit ? today : day)))].sort();
  }
  if (last_tested === null || last_tested <= limit) return changed;
  const shifted = (due: Day): Day => (due > last_tested ? addDays(today, daysBetween(last_tested, due)) : due);
  changed.last_tested = today;
  if (next_review !== null) changed.next_review = shifted(next_review);
  if (fsrs_due !== undefined) changed.fsrs_due = shifted(fsrs_due);
  if (fsrs_last_review !== undefined && fsrs_last_review > limit) changed.fsrs_last_review = today;
  return changed;
}
