import type { Rule } from '../rule.ts';

export const conflictCopy: Rule = {
  id: 'conflict-copy',
  level: 'WARN',
  reason:
    'Sync services keep a copy when two devices change one file. The copy is no node, so ' +
    'notes or results that only it holds are not in use.',
  bad: [
    { 'kb/heaps.md': '# Heaps\n', 'kb/heaps (Conflicted copy phone 202603091815).md': '# Heaps\n' },
    { 'kb/heaps.md': '---\nid: heaps\n---\n', 'kb/heaps 2.md': '---\nid: heaps\n---\n' },
  ],
  good: [{ 'kb/heaps.md': '# Heaps\n', 'kb/heaps 2.md': '# More on heaps\n' }],
  check: ({ conflictCopies }) =>
    conflictCopies.map((path) => ({
      path,
      line: 1,
      message: 'a sync conflict left this copy, which is not read; expected one file, so merge it and delete the copy',
    })),
};
