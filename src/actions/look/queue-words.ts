import { counted } from '../../core/counted.ts';
import { type Day, daysBetween } from '../../core/model/day.ts';
import { type Budget, holdsNewNodesBack } from '../../core/schedule/budget.ts';
import type { Today } from './due.ts';

// What the terminal and the web page both say of the queue, so that they cannot give different advice.

/** Of the lists that are not today's work, this many rows are shown. */
export const GLIMPSE = 5;

/** The first rows of a list. One more is shown whole, as "and 1 more" would take the same room. */
export function firstRows<Row>(rows: readonly Row[], most: number): readonly Row[] {
  return rows.length <= most + 1 ? rows : rows.slice(0, most);
}

/** Null when today's share holds no work. */
export function shareLine({ minutes, reviews, new: fresh }: Budget): string | null {
  const work = [
    ...(reviews > 0 ? [counted(reviews, 'review')] : []),
    ...(fresh > 0 ? [counted(fresh, 'new node')] : []),
  ];
  return work.length > 0 ? `Your ${minutes} minutes have room for ${work.join(' and ')}.` : null;
}

/** The new node to suggest: none if the budget holds new nodes back. */
export function nextToLearn({ frontier, budget }: Today): Today['frontier'][number] | null {
  return holdsNewNodesBack(budget) ? null : (frontier.find(({ known }) => !known) ?? null);
}

/** Completes "A test counts from …". */
export function whenText(day: Day, today: Day): string {
  return ['today', 'tomorrow'][daysBetween(today, day)] ?? day;
}

export function hasNoNodes({ totals, unreadable }: Today): boolean {
  return unreadable.length === 0 && Object.values(totals).every((total) => total === 0);
}

export function recallText(recall: number): string {
  return `recall ${Math.round(100 * recall)}%`;
}

export function hasCards(cards: Today['cards']): boolean {
  return cards.due + cards.new > 0;
}

/** What the one way into the day would do, as in "take 2 topic tests, then 30 cards". */
export function dayText({ next_style, budget, cards }: Today): string {
  const tests = next_style === 'drill' ? [counted(budget.reviews, 'topic test')] : [];
  const run = cards.due - cards.waiting + cards.new;
  return `take ${[...tests, ...(run > 0 ? [counted(run, 'card')] : [])].join(', then ')}`;
}

/** The next day with a test or a card. Null if there is none, or if cards wait today. */
export function nextWorkDay({ coming, cards }: Today): Day | null {
  if (hasCards(cards)) return null;
  return [coming[0]?.on, cards.next_due].flatMap((day) => day ?? []).sort()[0] ?? null;
}
