export const KNOWN_TOPIC = 'you know its cards, so take its test';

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
