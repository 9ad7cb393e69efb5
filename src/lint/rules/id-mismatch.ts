import { setProperties } from '../../markdown/frontmatter/edit.ts';
import { underKeys } from '../../markdown/frontmatter/prefix.ts';
import type { Rule } from '../rule.ts';
import { leftoverId } from '../scan.ts';

export const idMismatch: Rule = {
  id: 'id-mismatch',
  level: 'ERROR',
  reason: "A node's id is its file's name. Renaming the file in an editor leaves the old `id` behind.",
  bad: [{ 'kb/binary-heaps.md': '---\nid: heaps\n---\n' }],
  good: [{ 'kb/binary-heaps.md': '---\nid: binary-heaps\n---\n' }],
  fix: {
    does: "sets `id` to the file's name, unless another node has the old id: then the file may be a copy",
    text(node, { tree }) {
      const old = leftoverId(node);
      return old === null || tree.get(old)
        ? node.text
        : setProperties(node.text, underKeys({ id: node.id }, node.layout));
    },
  },
};
