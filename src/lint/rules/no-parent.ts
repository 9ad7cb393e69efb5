import { basename, dirname } from '../../core/model/paths.ts';
import { nameKey } from '../../core/natural-order.ts';
import type { Report, Rule } from '../rule.ts';

export const noParent: Rule = {
  id: 'no-parent',
  level: 'ERROR',
  reason:
    "A topic's children are in the folder of the same name beside it. Without that topic, the folder is no branch " +
    'and cannot be quizzed as one. A folder that holds only attachments needs no topic.',
  bad: [{ 'kb/trees/heaps.md': '# Heaps\n' }],
  good: [{ 'kb/trees.md': '# Trees\n', 'kb/trees/heaps.md': '# Heaps\n', 'kb/attachments/heap.svg': '<svg/>\n' }],
  check({ tree, settings: { layout } }) {
    const paths = [...tree.nodes.filter(({ isFolder }) => !isFolder), ...tree.unreadable]
      .map(({ path }) => path)
      .filter((path) => layout.areaOf(path).needsParentNotes);
    const unreadable = new Set(tree.unreadable.map(({ path }) => nameKey(path)));
    const hasFile = (folder: string): boolean => {
      const file = nameKey(`${folder}.md`);
      return unreadable.has(file) || nameKey(tree.get(basename(folder))?.path ?? '') === file;
    };
    const seen = new Set([layout.home, '.']);
    const reports: Report[] = [];
    let latest = '';
    for (const path of paths) {
      // Siblings come together and share their folders, so only the first needs checking.
      if (path.lastIndexOf('/') === latest.length - 1 && path.startsWith(latest)) continue;
      latest = path.slice(0, path.lastIndexOf('/') + 1);
      for (let folder = dirname(path); !seen.has(folder); folder = dirname(folder)) {
        seen.add(folder);
        if (hasFile(folder)) continue;
        const message = `the folder ${folder}/ holds topics but has no parent; expected a topic ${folder}.md beside it`;
        reports.push({ path, line: 1, message });
      }
    }
    return reports;
  },
};
