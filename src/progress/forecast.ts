import { addDays, type Day, daysBetween } from '../core/model/day.ts';
import type { Queue } from '../core/schedule/queue.ts';

const DAYS_AHEAD = 28;

export interface Forecast {
  /** Reviews that were due before today. `days` does not include them. */
  overdue: number;
  /** Today first, with no day left out. */
  days: { day: Day; reviews: number }[];
  later: number;
}

/** The days until each node's next test. Later tests depend on how that one goes. */
export function daysToTests({ today, due, coming }: Queue): number[] {
  return [...due.map(({ overdueDays }) => -overdueDays), ...coming.map(({ on }) => daysBetween(today, on))];
}

/** `daysAhead` has one number for each review, which is negative if it is overdue. */
export function forecastOf(today: Day, daysAhead: readonly number[]): Forecast {
  const days = Array.from({ length: DAYS_AHEAD }, (_, ahead) => ({ day: addDays(today, ahead), reviews: 0 }));
  const forecast = { overdue: 0, days, later: 0 };
  for (const ahead of daysAhead) {
    const entry = days[ahead];
    if (entry) entry.reviews += 1;
    else forecast[ahead < 0 ? 'overdue' : 'later'] += 1;
  }
  return forecast;
}
