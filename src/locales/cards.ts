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

/** How long today's review takes, and what it leaves for later. */
export function cardsAdvice({ due, waiting, minutes }: Cards): string {
  const time = counted(minutes, 'minute');
  if (waiting === 0) return `About ${time}.`;
  return `One review takes ${due - waiting} of them, in about ${time}. New cards wait until you have caught up.`;
}

/** Null when there is nothing to say of cards. */
export function cardsLine(cards: Cards): string | null {
  const work = cardsWaiting(cards);
  if (work !== null) return `${work}. ${cardsAdvice(cards)}`;
  return cards.done === 0 ? null : `Your cards are done: ${cards.done} today.`;
}

interface Flags {
  suspended: boolean;
  withheld: boolean;
  lapses: number;
  keeps_lapsing: boolean;
}

/** What is the matter with a question, and the flags of `edit` that see to it. Null when nothing is. */
export function cardTrouble(card: Flags, isInBank: boolean): { label: string; advice: string; flags: string[] } | null {
  const label = [card.suspended && 'Suspended', card.withheld && 'Withheld as faulty'].filter(Boolean).join(' · ');
  if (card.withheld) {
    if (isInBank) return { label, advice: 'Correct it in its bank to have it asked again.', flags: [] };
    return { label, advice: 'To have it asked again, correct it:', flags: ['--back', 'The right answer'] };
  }
  if (card.suspended) return { label, advice: 'To have it asked again:', flags: ['--resume'] };
  if (!card.keeps_lapsing) return null;
  const forgotten = `Forgotten ${card.lapses} times`;
  if (isInBank) return { label: forgotten, advice: 'Reword it in its bank, or set it aside:', flags: ['--suspend'] };
  return {
    label: forgotten,
    advice: 'Make it ask one thing, or suspend it:',
    flags: ['--front', 'A clearer question'],
  };
}
