import { isImportedDeck } from '../../core/model/deck.ts';
import { folderOf } from '../../core/model/paths.ts';
import type { Rule } from '../rule.ts';

export const orphan: Rule = {
  id: 'orphan',
  level: 'WARN',
  reason:
    'A topic with no parent, child, prerequisite or link, in either direction, has no place in the subject and no ' +
    "branch's quiz reaches it. A vault's only topic is no orphan.",
  bad: [{ 'kb/trees.md': '# Trees\n', 'kb/trees/tries.md': '# Tries\n', 'kb/heaps.md': '# Heaps\n' }],
  good: [
    { 'kb/trees.md': '# Trees\n', 'kb/heaps.md': '---\nprereqs: [trees]\n---\n' },
    { 'kb/trees.md': 'See also [[heaps]].\n', 'kb/heaps.md': '# Heaps\n' },
  ],
  check({ tree, scans }) {
    const alone = new Set(
      tree.roots
        .filter((node) => node.fields.prereqs.length === 0 && tree.childrenOf(node).length === 0)
        .filter((node) => !isImportedDeck(tree, node))
        // A root inside a folder only lacks its parent's file, which another rule reports.
        .filter(({ path, area, layout }) => area.needsParentNotes && folderOf(path) === layout.home)
        .map(({ path }) => path),
    );
    if (alone.size === 0 || scans.length === 1) return [];
    const nodePaths = new Set(tree.nodes.map(({ path }) => path));
    for (const { node, links } of scans) {
      for (const id of node.fields.prereqs) alone.delete(tree.get(id)?.path ?? '');
      for (const { path } of links) {
        if (path === null || path === node.path || !nodePaths.has(path)) continue;
        alone.delete(path);
        alone.delete(node.path);
      }
    }
    const message = 'nothing joins this topic to another; expected a parent, a child, a prerequisite or a link';
    return [...alone].map((path) => ({ path, line: 1, message }));
  },
};
