import { isImportedDeck } from '../../core/model/deck.ts';
import { cardReaderOf } from '../../markdown/cards/readers.ts';
import { atField } from '../locate.ts';
import type { Rule } from '../rule.ts';

export const noCards: Rule = {
  id: 'no-cards',
  level: 'WARN',
  reason:
    'A started topic comes up for a test, and needs cards to be asked from. Those under `## Cards` count, and its bank items.',
  bad: [{ 'kb/heaps.md': '---\nstatus: learning\n---\n## Summary\nA push costs O(log n).\n' }],
  good: [
    { 'kb/heaps.md': '---\nstatus: learning\n---\n## Cards\nCost of a push?::O(log n)\n' },
    { 'kb/heaps.md': '---\nstatus: new\n---\n' },
    {
      'kb/heaps.md': '---\nstatus: learning\nchapter: 6\n---\n',
      'problems/bank/heaps.yaml':
        '- {id: 1, chapter: 6, type: subjective, question: Cost of a push?, answer: O(log n)}\n',
    },
  ],
  check: ({ tree, scans, banks }) => {
    const inBank = new Set(banks.questions.map(({ node }) => node));
    return scans
      .filter(({ node, cardCount }) => cardCount === 0 && node.fields.status !== 'new' && !inBank.has(node.id))
      .filter(({ node }) => !isImportedDeck(tree, node))
      .map(({ node }) =>
        atField(
          node,
          'status',
          `the topic is ${node.fields.status} but has no cards; expected some ${cardReaderOf(node.layout).where}`,
        ),
      );
  },
};
