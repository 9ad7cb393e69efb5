import type { Proposed } from '../core/model/event.ts';
import type { Node } from '../core/model/node.ts';
import { isReadable, readNode } from '../markdown/read-node.ts';
import type { LintInput, Recorded, ScannedVault } from './rule.ts';
import { RULES } from './rules.ts';
import { scanVault } from './scan.ts';

export interface Fix {
  node: Node;
  text: string;
  events: Proposed[];
  records: string[];
}

/** A fix for each node that a rule can mend. */
export function fixesOf(input: LintInput): Fix[] {
  const vault = scanVault(input);
  return vault.tree.nodes
    .map((node): Fix => {
      const { after, recorded } = mended(node, vault);
      return {
        node,
        text: after.text,
        events: recorded.map(({ event }) => event),
        records: recorded.map(({ record }) => record),
      };
    })
    .filter(({ node, text }) => text !== node.text);
}

function mended(original: Node, vault: ScannedVault): { after: Node; recorded: Recorded[] } {
  let node = original;
  const recorded: Recorded[] = [];
  for (const { fix } of RULES) {
    const text = fix?.text?.(node, vault) ?? node.text;
    if (text === node.text) continue;
    // Read the node again, as the next fix needs the new offsets. A fix that would leave it unreadable is not offered.
    const reread = readNode(node.path, text, node.layout);
    if (!isReadable(reread)) continue;
    recorded.push(...(fix?.recorded?.(node, vault) ?? []));
    node = reread;
  }
  return { after: node, recorded };
}
