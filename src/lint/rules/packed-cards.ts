import { unpackCards } from '../../markdown/cards/cards.ts';
import type { Rule } from '../rule.ts';

export const packedCards: Rule = {
  id: 'packed-cards',
  level: 'WARN',
  reason:
    "lstack reads cards with no blank line between them, but Obsidian's Spaced Repetition plugin loses the " +
    'multi-line and cloze cards among them.',
  bad: [{ 'kb/heaps.md': '## Cards\nThe minimum is at the ==root==.\nCost of a push?::O(log n)\n' }],
  good: [{ 'kb/heaps.md': '## Cards\nThe minimum is at the ==root==.\n\nCost of a push?::O(log n)\n' }],
  fix: { does: 'puts a blank line between the cards', text: (node, { cardSyntax }) => unpackCards(node, cardSyntax) },
};
