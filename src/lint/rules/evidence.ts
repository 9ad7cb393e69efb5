import type { Rule } from '../rule.ts';

export const evidence: Rule = {
  id: 'evidence',
  level: 'WARN',
  reason:
    'A file in `log/evidence/` that cannot be read, or that a newer lstack wrote, is left alone. Its answers are ' +
    'missing from your progress meanwhile.',
  bad: [{ 'log/evidence/quiz.jsonl': '{"v":2,"type":"started"}\n' }],
  good: [{ 'log/evidence/quiz.jsonl': '{"v":1,"type":"started"}\n' }],
  check: (vault) =>
    vault.evidence.uncounted.map(({ path, why }) => ({ path, line: 1, message: `it is not counted, as ${why}` })),
};
