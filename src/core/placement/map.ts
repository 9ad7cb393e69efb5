import { waitsFor } from '../model/heading.ts';
import type { Node } from '../model/node.ts';
import type { Tree } from '../model/tree.ts';

/**
 * The map of a placement: the `wanted` topics and all that they build on, prerequisites first, as far as `isOpen`
 * accepts them and up to `most`. Each comes with the indexes of those that it builds on, also through nodes that are
 * left out. A cycle is cut where it closes.
 */
export function prerequisiteMap(
  tree: Tree,
  wanted: readonly Node[],
  isOpen: (node: Node) => boolean,
  most: number,
): { node: Node; buildsOn: number[] }[] {
  const map: { node: Node; buildsOn: number[] }[] = [];
  const entered = new Set<Node>();
  const reach = new Map<Node, number[]>();
  // A stack of its own, as a chain of prerequisites can be any length.
  const stack = wanted.toReversed();
  for (let node = stack.at(-1); node && map.length < most; node = stack.at(-1)) {
    const needs = reach.has(node) ? [] : waitsFor(tree, node).flatMap((id) => tree.get(id) ?? []);
    if (!entered.has(node)) {
      entered.add(node);
      for (const need of needs.toReversed()) if (!entered.has(need)) stack.push(need);
      continue;
    }
    stack.pop();
    if (reach.has(node)) continue;
    const buildsOn = [...new Set(needs.flatMap((need) => reach.get(need) ?? []))];
    const isInMap = isOpen(node);
    reach.set(node, isInMap ? [...buildsOn, map.length] : buildsOn);
    if (isInMap) map.push({ node, buildsOn });
  }
  return map;
}
