import type { Node } from '../core/model/node.ts';
import { isReadable, readNode } from '../markdown/read-node.ts';
import type { LintInput, ScannedVault } from './rule.ts';
import { RULES } from './rules.ts';
import { leftoverId, scanVault } from './scan.ts';

/** The whole new text of each node that a rule can mend, and its old id if that is among the mends. */
export function fixesOf(input: LintInput): { node: Node; text: string; renamedFrom: string | null }[] {
  const vault = scanVault(input);
  return vault.tree.nodes
    .map((node) => {
      const after = mended(node, vault);
      return { node, text: after.text, renamedFrom: leftoverId(after) === null ? leftoverId(node) : null };
    })
    .filter(({ node, text }) => text !== node.text);
}

function mended(original: Node, vault: ScannedVault): Node {
  let node = original;
  for (const { fix } of RULES) {
    const text = fix?.text(node, vault) ?? node.text;
    if (text === node.text) continue;
    // The next fix needs the new offsets. One that would leave the node unreadable is not offered.
    const reread = readNode(node.path, text);
    if (isReadable(reread)) node = reread;
  }
  return node;
}
