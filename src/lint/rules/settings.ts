import type { Rule } from '../rule.ts';

export const settings: Rule = {
  id: 'settings',
  level: 'ERROR',
  reason: '`lstack.yaml` decides every test date, so an impossible value there must not pass as a default.',
  bad: [{ 'lstack.yaml': 'scheduling:\n  ladder_days: []\n' }],
  good: [{ 'lstack.yaml': 'scheduling:\n  ladder_days: [1, 2, 5]\n' }],
};
