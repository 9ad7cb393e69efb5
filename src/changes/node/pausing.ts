import { pausedNodes } from '../../core/model/branch.ts';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';

/** The `paused` property that each node needs for `top` to be paused or not. Undefined takes it out. */
export function pauseValues(tree: Tree, top: Node, pausing: boolean, alone: boolean): Map<Node, boolean | undefined> {
  const paused = pausedNodes(tree);
  const parent = tree.parentOf(top);
  const inherited = parent !== undefined && paused.has(parent);
  const turns = paused.has(top) !== pausing;
  const values = new Map<Node, boolean | undefined>();
  if (turns) values.set(top, inherited === pausing ? undefined : pausing);
  for (const node of alone ? tree.childrenOf(top) : tree.branch(top).slice(1)) {
    if (alone) {
      if (turns && node.paused === null) values.set(node, !pausing);
    } else if (node.paused === !pausing || (turns && node.paused === false)) values.set(node, undefined);
  }
  return values;
}
