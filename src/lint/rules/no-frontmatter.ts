import { FIRST_PROPERTIES } from '../../core/model/node.ts';
import { setProperties } from '../../markdown/frontmatter/edit.ts';
import type { Rule } from '../rule.ts';

export const noFrontmatter: Rule = {
  id: 'no-frontmatter',
  level: 'WARN',
  reason:
    "A note without frontmatter works as a new topic, but Obsidian's Spaced Repetition plugin sees none of its " +
    'cards without the `flashcards` tag.',
  bad: [{ 'kb/heaps.md': '# Heaps\n' }],
  good: [{ 'kb/heaps.md': '---\ntags: [flashcards]\n---\n# Heaps\n' }],
  fix: {
    does: "adds a new topic's frontmatter, with `tags: [flashcards]`",
    text: ({ id, text, problems }) =>
      problems.some(({ rule }) => rule === 'no-frontmatter')
        ? setProperties(text, { id, ...FIRST_PROPERTIES, tags: ['flashcards'] })
        : text,
  },
};
