import type { Rule } from '../rule.ts';

export const field: Rule = {
  id: 'field',
  level: 'ERROR',
  reason:
    'A value that is impossible, or has two meanings, would put the topic on the wrong day. ' +
    'Any spelling with one meaning is accepted.',
  bad: [{ 'kb/heaps.md': '---\nstatus: done\n---\n' }, { 'kb/heaps.md': '---\nnext_review: 03/04/2026\n---\n' }],
  good: [{ 'kb/heaps.md': '---\nstatus: Learning\nnext_review: 3 Apr 2026\n---\n' }],
};
