import { addDays, type Day, daysBetween } from '../core/model/day.ts';
import type { Queue } from '../core/schedule/queue.ts';

const DAYS_AHEAD = 28;

export interface Forecast {
  /** Due before today. They are in none of the days. */
  overdue: number;
  /** Today first, with no day left out. */
  days: { day: Day; reviews: number }[];
  later: number;
}

/** Each node's next review. The ones after that depend on how it goes. */
export function forecastOf({ today, due, coming }: Queue): Forecast {
  const overdue = due.filter(({ overdueDays }) => overdueDays > 0).length;
  const days = Array.from({ length: DAYS_AHEAD }, (_, ahead) => ({
    day: addDays(today, ahead),
    reviews: ahead === 0 ? due.length - overdue : 0,
  }));
  let later = 0;
  for (const { on } of coming) {
    const entry = days[daysBetween(today, on)];
    if (entry) entry.reviews += 1;
    else later += 1;
  }
  return { overdue, days, later };
}
