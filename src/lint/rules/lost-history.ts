import { commandLine } from '../../core/command-line.ts';
import { ownIdOf } from '../../core/model/card-id.ts';
import { termCards } from '../../markdown/body/entries.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import { openingOf } from '../../quiz/questions/identity.ts';
import { atBankItem } from '../locate.ts';
import type { Example, Report, Rule } from '../rule.ts';

function example(cards: string): Example {
  const stamp = { v: 1, at: '2026-03-09T12:00:00.000Z', day: '2026-03-09', question: 'heaps#cost', fingerprint: 'f' };
  const events = [
    { ...stamp, type: 'wording', id: 'e1', text: { front: 'Cost of a push?', back: 'linear' } },
    { ...stamp, type: 'suspended', id: 'e2', apply: 'a1', node: 'heaps', suspended: true },
  ];
  return {
    'kb/heaps.md': `## Cards\n${cards}\n`,
    'log/evidence/a1.jsonl': events.map((event) => `${JSON.stringify(event)}\n`).join(''),
  };
}

export const lostHistory: Rule = {
  id: 'lost-history',
  level: 'WARN',
  advisory: true,
  reason:
    'A card that is corrected or moved in an editor [keeps its history](card-syntax.md#corrections-in-an-editor). Where two cards fit a history equally well, or two histories one card, only you can say which belong together.',
  bad: [example('Cost of a push?::O(log n)\n\nCost of a push?::constant on average')],
  good: [example('Cost of a push?::O(log n)')],
  check: ({ evidence, tree, catalog, banks }) =>
    evidence.doubts.flatMap(({ wording, front, candidates }) =>
      candidates.flatMap((id): Report[] => {
        const question = catalog.question(id);
        const node = tree.get(question?.node ?? '');
        if (question === undefined || node === undefined) return [];
        const doubt = {
          node: node.id,
          card: question.bank?.id ?? ownIdOf(id),
          history: wording,
          is: openingOf(question.prompt),
          was: openingOf(front),
        };
        const command = commandLine('edit', [node.id, doubt.card], ['--history', wording]);
        const rival = candidates.length > 1 ? 'another card fits it as well' : 'another history fits this card as well';
        const message = `is this the card that was ${doubt.was}? It has not been given that history, as ${rival}; expected \`${command}\` if so, and the same with --not if it is another`;
        if (question.bank) return [{ ...atBankItem(banks, question, 'id', message), doubt }];
        const card = [...cardsOf(node, catalog.index.syntax).cards, ...termCards(node)].find(
          (own) => own.id === ownIdOf(id),
        );
        return [{ path: node.path, line: card?.line ?? 1, message, doubt }];
      }),
    ),
};
