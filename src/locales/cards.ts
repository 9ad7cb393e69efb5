import { counted } from '../core/counted.ts';

/** The numbers that every door has of the day's cards. */
interface Cards {
  due: number;
  new: number;
  waiting: number;
  minutes: number;
  done: number;
}

export const KNOWN_TOPIC = 'you know its cards, so take its test';

/** As in "30 cards due and 20 new". Null when none waits. */
export function cardsWaiting({ due, new: fresh }: Cards): string | null {
  if (due === 0) return fresh === 0 ? null : counted(fresh, 'new card');
  return `${counted(due, 'card')} due${fresh === 0 ? '' : ` and ${fresh} new`}`;
}

/** Null when there is nothing to say of cards. */
export function cardsLine(cards: Cards): string | null {
  const { due, waiting, minutes, done } = cards;
  const work = cardsWaiting(cards);
  if (work === null) return done === 0 ? null : `Your cards are done: ${done} today.`;
  const time = `about ${counted(minutes, 'minute')}`;
  if (waiting === 0) return `${work}: ${time}.`;
  return `${work}. One review takes ${due - waiting} of them, in ${time}. New cards wait until you have caught up.`;
}
