import type { Rule } from '../rule.ts';

export const unknownSetting: Rule = {
  id: 'unknown-setting',
  level: 'WARN',
  reason: 'A key that lstack does not know has no effect. It is usually a misspelling of a real setting.',
  bad: [{ 'lstack.yaml': 'schedule:\n  minutes_per_sesion: 30\n' }],
  good: [{ 'lstack.yaml': 'schedule:\n  minutes_per_session: 30\n' }],
};
