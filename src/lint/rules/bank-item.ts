import type { Rule } from '../rule.ts';

const ITEM = '- id: q1\n  type: true_false\n  question: The root of a min-heap is its minimum.\n  answer: true\n';

export const bankItem: Rule = {
  id: 'bank-item',
  level: 'ERROR',
  reason:
    'An item of a [question bank](banks.md) that cannot be read is never asked. The other items of its file still are.',
  bad: [
    {
      'problems/bank/heaps.json':
        '[\n  {"id": 1, "type": "choice", "question": "Cost of a peek?",\n' +
        '   "options": ["O(1)", "O(n)"], "answer": "C"},\n  {"id": 2, "type": "essay", "question": "Why a heap?"}\n]\n',
    },
    { 'problems/bank/heaps.yaml': `${ITEM}  node: heaps\n${ITEM}` },
  ],
  good: [{ 'kb/heaps.md': '# Heaps\n', 'problems/bank/heaps.yaml': `${ITEM}  node: heaps\n` }],
};
