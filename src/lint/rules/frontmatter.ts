import type { Rule } from '../rule.ts';

export const frontmatter: Rule = {
  id: 'frontmatter',
  level: 'ERROR',
  reason:
    "Frontmatter holds the topic's schedule. If it is not valid YAML between two `---` lines, lstack does not guess: " +
    'the topic is not quizzed or written until you mend it. The rest of the vault keeps working.',
  bad: [
    { 'kb/heaps.md': '---\nprereqs: [arrays\n---\n' },
    { 'kb/heaps.md': 'status: learning\n---\n' },
    { 'kb/heaps.md': '---\nstatus: learning\nstatus: mastered\n---\n' },
  ],
  good: [
    {
      'kb/heaps.md': '---\nstatus: learning # since Monday\nprereqs:\n  - "[[arrays]]"\n---\n',
      'kb/arrays.md': '# Arrays\n',
    },
  ],
};
