import type { Rule } from '../rule.ts';

export const limit: Rule = {
  id: 'limit',
  level: 'ERROR',
  reason:
    'A topic over 10 MB, or frontmatter nested over 100 deep, is an accident that would slow every command. ' +
    'Move long material to `sources/`.',
  bad: [{ 'kb/heaps.md': `---\nextra: ${'['.repeat(101)}${']'.repeat(101)}\n---\n` }],
  good: [{ 'kb/heaps.md': '---\nextra: {exam: {rooms: [1, 2]}}\n---\n' }],
};
