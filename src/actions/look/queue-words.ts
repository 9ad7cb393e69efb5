import { type Day, daysBetween } from '../../core/model/day.ts';
import type { Today } from './due.ts';

// What the terminal and the web page both say of the queue.

/** Of the lists that are not today's work, this many rows are shown. */
export const GLIMPSE = 5;

/** The first `most` rows. A list with just one row more is shown whole, as "and 1 more" would take the same room. */
export function firstRows<Row>(rows: readonly Row[], most: number): readonly Row[] {
  return rows.length <= most + 1 ? rows : rows.slice(0, most);
}

/** Completes "A test counts from …". */
export function whenText(day: Day, today: Day): string {
  return ['today', 'tomorrow'][daysBetween(today, day)] ?? day;
}

export function hasNoNodes({ totals, unreadable, day }: Today): boolean {
  // An imported deck is in none of the lists, so only its cards show that it is there.
  const hasCards = day.sections.length > 0 || day.done.cards > 0 || day.later.cards !== null;
  return !hasCards && unreadable.length === 0 && Object.values(totals).every((total) => total === 0);
}

export function recallText(recall: number): string {
  return `recall ${Math.round(100 * recall)}%`;
}
