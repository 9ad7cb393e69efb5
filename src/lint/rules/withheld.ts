import { holderOf } from '../../core/model/card-id.ts';
import type { Question } from '../../core/model/question.ts';
import { termCards } from '../../markdown/body/entries.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import { cardQuestion } from '../../quiz/questions/card-question.ts';
import { contentHashOf } from '../../quiz/questions/identity.ts';
import { atBankItem } from '../locate.ts';
import type { Example, Report, Rule } from '../rule.ts';

function example(answer: string): Example {
  const voided = {
    v: 1,
    type: 'voided',
    id: 'e1',
    at: '2026-03-09T12:00:00.000Z',
    day: '2026-03-09',
    quiz: 'q',
    node: 'heaps',
    question: 'heaps#peek',
    fingerprint: 'f',
    reason: 'the key is wrong',
    faulty: contentHashOf({ prompt: 'Cost of a peek?', answer: 'O(n)' }),
    cancels: [],
  };
  return {
    'kb/heaps.md': `## Cards\nCost of a peek?::${answer}\n`,
    'log/evidence/q.jsonl': `${JSON.stringify(voided)}\n`,
  };
}

export const withheld: Rule = {
  id: 'withheld',
  level: 'WARN',
  reason: 'A question that was voided with `--faulty` is not asked again until you edit it.',
  bad: [example('O(n)')],
  good: [example('O(1)')],
  check({ evidence, tree, cardSyntax, banks }) {
    const { faulty } = evidence.totals;
    if (faulty.size === 0) return [];
    const reasons = new Map(Array.from(faulty, ([hash, { reason }]) => [hash, reason?.replace(/\s+/g, ' ').trim()]));
    const why = (question: Question): string[] => {
      const hash = contentHashOf(question);
      const reason = reasons.get(hash) ? ` (${reasons.get(hash)})` : '';
      return reasons.has(hash) ? [`withheld as faulty${reason}; expected it corrected or removed`] : [];
    };
    const nodes = new Set(
      [...faulty.values()].flatMap(
        ({ question, fingerprint }) => tree.get(holderOf(evidence.idToday(question, fingerprint) ?? question)) ?? [],
      ),
    );
    const inCards = [...nodes].flatMap((node) =>
      [...cardsOf(node, cardSyntax).cards, ...termCards(node)].flatMap((card) =>
        why(cardQuestion(card, node.id)).map((message): Report => ({ path: node.path, line: card.line, message })),
      ),
    );
    return inCards.concat(
      banks.questions.flatMap((question) => why(question).map((message) => atBankItem(banks, question, 'id', message))),
    );
  },
};
