import { isImportedDeck } from '../../core/model/deck.ts';
import { atField } from '../locate.ts';
import type { Rule } from '../rule.ts';

export const noSummary: Rule = {
  id: 'no-summary',
  level: 'WARN',
  reason: 'The Summary is what the tutor teaches and asks from. A topic may go without one only while it is `new`.',
  bad: [{ 'kb/heaps.md': '---\nstatus: learning\n---\n## Summary\n\n## Cards\n' }],
  good: [
    { 'kb/heaps.md': '---\nstatus: learning\n---\n## Summary\nNo parent is larger than its children.\n' },
    { 'kb/heaps.md': '---\nstatus: new\n---\n' },
  ],
  check: ({ tree, scans }) =>
    scans
      .filter(({ node, hasSummary }) => !hasSummary && node.area.needsSummary && node.fields.status !== 'new')
      .filter(({ node }) => !isImportedDeck(tree, node))
      .map(({ node }) =>
        atField(
          node,
          'status',
          `the topic is ${node.fields.status} but has no summary; expected text under "## Summary"`,
        ),
      ),
};
