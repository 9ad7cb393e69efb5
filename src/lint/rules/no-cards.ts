import { atField } from '../at-field.ts';
import type { Rule } from '../rule.ts';

export const noCards: Rule = {
  id: 'no-cards',
  level: 'WARN',
  reason: 'A started node comes up for review, and needs cards to be asked from. Only those under `## Cards` count.',
  bad: [{ 'kb/heaps.md': '---\nstatus: learning\n---\n## Summary\nCost of a push?::O(log n)\n' }],
  good: [
    { 'kb/heaps.md': '---\nstatus: learning\n---\n## Cards\nCost of a push?::O(log n)\n' },
    { 'kb/heaps.md': '---\nstatus: new\n---\n' },
  ],
  check: ({ scans }) =>
    scans
      .filter(({ node, cardCount }) => cardCount === 0 && node.fields.status !== 'new')
      .map(({ node }) =>
        atField(node, 'status', `the node is ${node.fields.status} but has no cards; expected some under "## Cards"`),
      ),
};
