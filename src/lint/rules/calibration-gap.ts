import { calibrationGapOf, confidentMissesText } from '../../core/schedule/calibration-gap.ts';
import { atField } from '../locate.ts';
import type { Rule } from '../rule.ts';

export const calibrationGap: Rule = {
  id: 'calibration-gap',
  level: 'WARN',
  advisory: true,
  reason:
    'You felt sure (confidence 3 or 4) and failed the last test. Where each answer had its own confidence, only a confident miss counts. These are the topics that surprise you in an exam.',
  bad: [{ 'kb/heaps.md': '---\nconfidence: 4\nlast_result: 1/3\n---\n' }],
  good: [{ 'kb/heaps.md': '---\nconfidence: 2\nlast_result: 1/3\n---\n' }],
  check: ({ tree, settings }) =>
    tree.nodes.flatMap((node) => {
      const gap = calibrationGapOf(tree, node, settings.scheduling);
      if (gap === null) return [];
      const misses = gap.confidentMisses === null ? '' : `, with ${confidentMissesText(gap.confidentMisses)}`;
      const found = `calibration gap: confidence ${node.fields.confidence} but last result ${node.fields.last_result}`;
      return atField(node, 'confidence', `${found}${misses}; expected a pass at that confidence`);
    }),
};
