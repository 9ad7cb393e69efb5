import type { Node } from '../core/node.ts';
import { isReadable, readNode } from '../markdown/read-node.ts';
import type { LintInput, ScannedVault } from './rule.ts';
import { RULES } from './rules.ts';
import { scanVault } from './scan.ts';

/** The whole new text of each node that a rule can mend. */
export function fixesOf(input: LintInput): { node: Node; text: string }[] {
  const vault = scanVault(input);
  return vault.tree.nodes
    .map((node) => ({ node, text: mended(node, vault).text }))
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
