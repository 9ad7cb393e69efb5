import { cyclesOf } from '../../core/model/graph.ts';
import { atField } from '../locate.ts';
import type { Rule } from '../rule.ts';

const MOST_NAMED = 12;

export const prerequisiteCycle: Rule = {
  id: 'prerequisite-cycle',
  level: 'ERROR',
  reason: 'Topics that need each other block each other, so none of them is ever suggested.',
  bad: [
    { 'kb/heaps.md': '---\nprereqs: [trees]\n---\n', 'kb/trees.md': '---\nprereqs: [heaps]\n---\n' },
    { 'kb/heaps.md': '---\nprereqs: [heaps]\n---\n' },
  ],
  good: [{ 'kb/heaps.md': '---\nprereqs: [trees]\n---\n', 'kb/trees.md': '# Trees\n' }],
  check: ({ tree }) =>
    cyclesOf(tree).flatMap((cycle) => {
      const [first] = cycle;
      if (!first) return [];
      const named = cycle.slice(0, MOST_NAMED).map(({ id }) => id);
      if (cycle.length > MOST_NAMED) named.push(`${cycle.length - MOST_NAMED} more`);
      const round = [...named, first.id].join(' → ');
      return atField(first, 'prereqs', `prerequisites form a cycle, ${round}; expected one of them to come first`);
    }),
};
