import type { Rule } from '../rule.ts';

export const brokenCard: Rule = {
  id: 'broken-card',
  level: 'WARN',
  reason: 'Text under `## Cards` that is almost a card is never asked, and you would not notice.',
  bad: [
    { 'kb/heaps.md': '## Cards\nWhere is the minimum?\n\n?\n\nAt the root\n' },
    { 'kb/heaps.md': '## Cards\nWhere is the minimum?::\n' },
  ],
  good: [{ 'kb/heaps.md': '## Cards\nWhere is the minimum?\n?\nAt the root\n' }],
};
