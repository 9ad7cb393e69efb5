import { atField } from '../locate.ts';
import { leftoverId } from '../renamed-notes.ts';
import type { Rule } from '../rule.ts';

export const duplicateId: Rule = {
  id: 'duplicate-id',
  level: 'ERROR',
  reason:
    'Prerequisites, results and commands name a topic by its id alone, so two files cannot share one, in any ' +
    'letter case or folder. A copy of a topic needs a new `id` as well as a new name.',
  bad: [
    { 'kb/heaps.md': '# Heaps\n', 'kb/memory.md': '# Memory\n', 'kb/memory/heaps.md': '# The heap\n' },
    { 'kb/heaps.md': '---\nid: heaps\n---\n', 'kb/heaps 1.md': '---\nid: heaps\n---\n' },
  ],
  good: [{ 'kb/heaps.md': '# Heaps\n', 'kb/memory.md': '# Memory\n', 'kb/memory/free-store.md': '# The heap\n' }],
  // The tree itself reports two files of one name.
  check: ({ tree }) =>
    tree.nodes.flatMap((node) => {
      const id = leftoverId(node);
      const first = id === null ? undefined : tree.get(id);
      if (!first) return [];
      const expected = 'expected an id of its own, or merge this copy into that file and delete it';
      return atField(node, 'id', `the id "${id}" already belongs to ${first.path}; ${expected}`);
    }),
};
