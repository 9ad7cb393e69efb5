import type { Rule } from '../rule.ts';

export const misspeltField: Rule = {
  id: 'misspelt-field',
  level: 'WARN',
  reason:
    'A misspelt field is kept as a property of your own, and the real one reads as missing. ' +
    'So does a `paused`, `exam_date` or `new_cards_per_day` whose value cannot be read. ' +
    'Properties that look like no field are left alone.',
  bad: [{ 'kb/heaps.md': '---\nnext_reveiw: 2026-03-12\n---\n' }],
  good: [{ 'kb/heaps.md': '---\nnext_review: 2026-03-12\nchapter: 6\n---\n' }],
};
