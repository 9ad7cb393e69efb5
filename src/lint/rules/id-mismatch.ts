import { setProperties } from '../../markdown/frontmatter/edit.ts';
import { underKeys } from '../../markdown/frontmatter/prefix.ts';
import { leftoverId } from '../renamed-notes.ts';
import type { Rule } from '../rule.ts';

export const idMismatch: Rule = {
  id: 'id-mismatch',
  level: 'ERROR',
  reason: "A topic's id is its file's name. Renaming the file in an editor leaves the old `id` behind.",
  bad: [{ 'kb/binary-heaps.md': '---\nid: heaps\n---\n' }],
  good: [{ 'kb/binary-heaps.md': '---\nid: binary-heaps\n---\n' }],
  fix: {
    does: "sets `id` to the file's name, unless another topic has or claims the old id: then the file may be a copy",
    text(node, { tree, renamed }) {
      const old = leftoverId(node);
      const isDisputed = renamed.unsure.some(({ from }) => from === old);
      if (old === null || tree.get(old) || isDisputed) return node.text;
      return setProperties(node.text, underKeys({ id: node.id }, node.layout));
    },
  },
};
