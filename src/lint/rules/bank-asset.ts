import type { Rule } from '../rule.ts';

const BANK =
  '- id: q1\n  type: true_false\n  question: Is this tree a heap?\n  answer: true\n' +
  '  requires_assets: true\n  assets:\n    - {path: assets/tree.svg, role: figure}\n';

export const bankAsset: Rule = {
  id: 'bank-asset',
  level: 'WARN',
  reason:
    "A bank item's asset must be a readable file inside the vault. An item that needs a figure is not asked without it.",
  bad: [{ 'problems/bank/heaps.yaml': BANK }],
  good: [{ 'problems/bank/heaps.yaml': BANK, 'assets/tree.svg': '<svg/>\n' }],
};
