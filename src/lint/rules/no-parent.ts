import { posix } from 'node:path';
import { nameKey } from '../../core/natural-order.ts';
import type { Report, Rule } from '../rule.ts';

export const noParent: Rule = {
  id: 'no-parent',
  level: 'ERROR',
  reason:
    "A node's children are in the folder of the same name beside it. Without that node, the folder is no branch " +
    'and cannot be quizzed as one. A folder that holds only attachments needs no node.',
  bad: [{ 'kb/trees/heaps.md': '# Heaps\n' }],
  good: [{ 'kb/trees.md': '# Trees\n', 'kb/trees/heaps.md': '# Heaps\n', 'kb/attachments/heap.svg': '<svg/>\n' }],
  check({ tree }) {
    const paths = [...tree.nodes, ...tree.unreadable].map(({ path }) => path);
    const nodeFiles = new Set(paths.map(nameKey));
    const seen = new Set(['kb', '.']);
    const reports: Report[] = [];
    for (const path of paths) {
      for (let folder = posix.dirname(path); !seen.has(folder); folder = posix.dirname(folder)) {
        seen.add(folder);
        if (nodeFiles.has(nameKey(`${folder}.md`))) continue;
        const message = `the folder ${folder}/ holds nodes but has no parent; expected a node ${folder}.md beside it`;
        reports.push({ path, line: 1, message });
      }
    }
    return reports;
  },
};
