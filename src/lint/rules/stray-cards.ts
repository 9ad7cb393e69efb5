import { counted } from '../../core/counted.ts';
import type { Node } from '../../core/model/node.ts';
import { ankiBlocks } from '../../markdown/cards/anki-blocks.ts';
import { cardReaderOf } from '../../markdown/cards/readers.ts';
import type { Report, Rule } from '../rule.ts';

export const strayCards: Rule = {
  id: 'stray-cards',
  level: 'WARN',
  reason:
    'A card outside `## Cards` is never asked, unless `layout.cards` is `note`. Terms and Dataview fields are not ' +
    'reported, and a highlight is only if the Spaced Repetition plugin has scheduled it.',
  bad: [
    { 'kb/heaps.md': '## Summary\nCost of a push?::O(log n)\n' },
    { 'kb/heaps.md': 'The minimum is at the ==root==.\n<!--SR:!2026-03-12,3,250-->\n' },
  ],
  good: [
    {
      'kb/heaps.md':
        '## Summary\nThe minimum is at the ==root==.\n\nshelf:: 3\n\n## Cards\n\nCost of a push?::O(log n)\n',
    },
    {
      'kb/heaps.md':
        '## Summary\nC++ has std::priority_queue, and Rust BinaryHeap::new().\n\n## Terms\n- Heap :: A tree\n',
    },
  ],
  check: ({ scans, cardSyntax }) => [
    ...scans.flatMap(({ node }) => unaskedBlocks(node)),
    ...scans.flatMap(({ node, sections, cardCount, cardProblems }) => {
      // A Cards heading that is hidden or too deep has a finding of its own.
      if (cardCount === 0 && cardProblems.length > 0) return [];
      const stray = cardReaderOf(node.layout).strays(node, cardSyntax, sections);
      if (stray[0] === undefined) return [];
      const found = `${counted(stray.length, 'card lies', 'cards lie')} outside "## Cards" and will not be asked`;
      const message = `${found}; expected cards under that heading, or "cards: note" under "layout" in lstack.yaml`;
      return [{ path: node.path, line: stray[0].line, message }];
    }),
  ],
};

function unaskedBlocks(node: Node): Report[] {
  const blocks = ankiBlocks(node);
  if (blocks[0] === undefined) return [];
  const found = `${counted(blocks.length, 'Obsidian_to_Anki block')} will not be asked here`;
  const message = `${found}; expected cards such as "question::answer", which \`lstack import\` makes of a copy of the note`;
  return [{ path: node.path, line: blocks[0].line, message }];
}
