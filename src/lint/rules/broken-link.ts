import { basename } from '../../core/model/paths.ts';
import type { Rule } from '../rule.ts';
import { suggester } from '../suggester.ts';

export const brokenLink: Rule = {
  id: 'broken-link',
  level: 'WARN',
  reason:
    'A link or embed whose file is missing shows nothing, and a card that needs its picture cannot be answered. ' +
    'Links resolve as in Obsidian: anywhere in the vault, in any letter case, with or without `.md`. ' +
    'Web addresses, headings and paths above the vault or in dot folders are not checked. ' +
    'In an adopted note only embeds are, as a link to a note that is yet to be written is usual in Obsidian.',
  bad: [
    { 'kb/heaps.md': 'A kind of [[tres|tree]].\n', 'kb/trees.md': '# Trees\n' },
    { 'kb/heaps.md': '![A heap](figures/heap.svg)\n' },
  ],
  good: [
    {
      'kb/heaps.md': '![[Heap.svg]] is in [my notes](../notes/week%201.md) and the [[glossary]].\n`a[[0]]` is code.\n',
      'notes/week 1.md': '# Week 1\n',
      'assets/heap.svg': '<svg/>\n',
    },
  ],
  check({ scans, files }) {
    const nameOf = (path: string): string => basename(path, '.md');
    const suggest = suggester(() => files.map(nameOf));
    return scans.flatMap(({ node, links }) =>
      links
        .filter(({ path, embed }) => path === null && (embed || !node.area.allowsDanglingLinks))
        .map(({ target, embed, line }) => {
          const meant = suggest(nameOf(target));
          const where = meant === nameOf(target) ? ' in another folder' : '';
          const expected = meant === null ? 'a file in the vault' : `"${meant}"${where}, perhaps`;
          const message = `the ${embed ? 'embed of' : 'link to'} "${target}" finds no file; expected ${expected}`;
          return { path: node.path, line, message };
        }),
    );
  },
};
