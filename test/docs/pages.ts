import fs from 'node:fs';
import glob from 'fast-glob';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { visit } from 'unist-util-visit';

export const PAGES = ['README.md', 'CHANGELOG.md', ...glob.sync('docs/**/*.md').sort()];

/** The Markdown nodes of these types in a page, in order. */
export function nodesIn(page: string, ...types: string[]) {
  const found = [];
  visit(remark().use(remarkGfm).parse(fs.readFileSync(page, 'utf8')), types, (node) => {
    found.push(node);
  });
  return found;
}

export const spansIn = (page: string): string[] => nodesIn(page, 'inlineCode').map(({ value }) => value);

export function blocksIn(page: string, language: string): string[] {
  return nodesIn(page, 'code').flatMap(({ lang, value }) => (lang === language ? value : []));
}

/** The lines of its shell blocks, and the steps of its CI jobs. */
export function scriptOf(page: string) {
  const steps = blocksIn(page, 'yaml').flatMap((block) => block.match(/(?<=- run: ).+/g) ?? []);
  return [...blocksIn(page, 'sh').flatMap((block) => block.split('\n')), ...steps];
}
