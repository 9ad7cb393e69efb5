import { hasCalibrationGap } from '../../core/queue.ts';
import { atField } from '../at-field.ts';
import type { Rule } from '../rule.ts';

export const calibrationGap: Rule = {
  id: 'calibration-gap',
  level: 'WARN',
  advisory: true,
  reason:
    'You felt sure (confidence 3 or 4) and failed the last test. These are the topics that surprise you in an exam.',
  bad: [{ 'kb/heaps.md': '---\nconfidence: 4\nlast_result: 1/3\n---\n' }],
  good: [{ 'kb/heaps.md': '---\nconfidence: 2\nlast_result: 1/3\n---\n' }],
  check: ({ tree, settings }) =>
    tree.nodes
      .filter(({ fields }) => hasCalibrationGap(fields, settings.scheduling))
      .map((node) => {
        const found = `calibration gap: confidence ${node.fields.confidence} but last result ${node.fields.last_result}`;
        return atField(node, 'confidence', `${found}; expected a pass at that confidence`);
      }),
};
