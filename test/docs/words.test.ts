import { expect, it } from 'vitest';
import { nodesIn, PAGES } from './pages.ts';

/** The internals describe the code, in which a topic is a `Node`. */
const FOR_LEARNERS = PAGES.filter((page) => !page.includes('internals'));

it.each(FOR_LEARNERS)('%s says "topic" in its sentences, and "node" only in code', (page) => {
  const sentences = nodesIn(page, 'text').map(({ value }) => value);
  expect(sentences.filter((text) => /\bnodes?\b|\bNodes\b/.test(text))).toEqual([]);
});
