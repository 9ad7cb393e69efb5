import { hashCard } from '../../markdown/cards/sides.ts';
import { openingOf } from '../../quiz/questions/identity.ts';
import { reunionsIn } from '../lost-histories.ts';
import type { Example, Rule } from '../rule.ts';

function example(card: string): Example {
  const imported = {
    v: 1,
    type: 'imported',
    id: 'e1',
    at: '2026-03-09T12:00:00.000Z',
    day: '2026-03-09',
    apply: 'a1',
    node: 'heaps',
    question: `heaps#${hashCard('Cost of a peak?\n\nO(1)')}`,
    reviews: [['2026-03-09', null, false]],
    prompt: 'Cost of a peak?',
  };
  return { 'kb/heaps.md': `## Cards\n${card}\n`, 'log/evidence/a1.jsonl': `${JSON.stringify(imported)}\n` };
}

export const lostHistory: Rule = {
  id: 'lost-history',
  level: 'WARN',
  advisory: true,
  reason:
    "A card's id is made from its text and its node, so correcting it in an editor, or pasting it into another node, parts it from its history. [Card syntax](card-syntax.md#corrections-in-an-editor) says which cards are recognised.",
  bad: [example('Cost of a peek?::O(1)')],
  good: [example('Cost of a pop?::O(log n)')],
  check: (vault) =>
    reunionsIn(vault).map(({ node, card }) => ({
      path: node.path,
      line: card.line,
      message: `${openingOf(card.front)} was changed or moved and counts as new; expected it to keep its history, which \`lstack lint --fix\` carries over`,
    })),
  fix: {
    does: 'carries the history over. It writes only evidence',
    renames: (vault) =>
      reunionsIn(vault).map(({ from, to, node, card }) => {
        const past = vault.histories.textOf(from)?.prompt ?? card.front;
        const was =
          openingOf(past) === openingOf(card.front)
            ? 'gets its history back'
            : `gets the history of ${openingOf(past)}`;
        return { from, to, node, record: `- Line ${card.line}: ${openingOf(card.front)} ${was}.` };
      }),
  },
};
