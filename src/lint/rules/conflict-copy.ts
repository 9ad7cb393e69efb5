import { COPY_MESSAGE } from '../../core/model/conflict-copies.ts';
import type { Rule } from '../rule.ts';

const ITEM = '- {id: q1, type: fill_blank, question: Cost of a peek?, answer: O(1)}\n';

export const conflictCopy: Rule = {
  id: 'conflict-copy',
  level: 'WARN',
  reason:
    'Sync services keep a copy when two devices change one note or bank. The copy is not read, so ' +
    'notes, questions or results that only it holds are not in use.',
  bad: [
    { 'kb/heaps.md': '# Heaps\n', 'kb/heaps (Conflicted copy phone 202603091815).md': '# Heaps\n' },
    { 'kb/heaps.md': '---\nid: heaps\n---\n', 'kb/heaps 2.md': '---\nid: heaps\n---\n' },
    { 'problems/bank/heaps.yaml': ITEM, 'problems/bank/heaps 2.yaml': ITEM.replace('O(1)', 'O(n)') },
  ],
  good: [{ 'kb/heaps.md': '# Heaps\n', 'kb/heaps 2.md': '# More on heaps\n' }],
  check: ({ conflictCopies }) => conflictCopies.map((path) => ({ path, line: 1, message: COPY_MESSAGE })),
};
