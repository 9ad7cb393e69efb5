import { atField } from '../locate.ts';
import type { Rule } from '../rule.ts';

export const agentProposed: Rule = {
  id: 'agent-proposed',
  level: 'INFO',
  reason:
    'An agent marks what it wrote from its own knowledge, which may be wrong. Check the topic against your course, ' +
    'then cite that in place of the mark.',
  bad: [{ 'kb/heaps.md': '---\nsources: [agent-proposed]\n---\n' }],
  good: [{ 'kb/heaps.md': '---\nsources: [textbook.pdf ch 6]\n---\n' }],
  check: ({ tree }) =>
    tree.nodes
      .filter(({ fields }) => fields.sources.some((source) => /^agent-proposed\b/i.test(source)))
      .map((node) =>
        atField(
          node,
          'sources',
          'sources include agent-proposed (unverified); expected a citation once you have checked it',
        ),
      ),
};
