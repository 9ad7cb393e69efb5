import { isHeading, waitsFor } from '../heading.ts';
import { nameKey } from '../natural-order.ts';
import { isProven, type Node } from '../node.ts';
import type { Tree } from '../tree.ts';

/** A prerequisite that names no readable node. It blocks whatever needs it. */
interface Missing {
  id: string;
  status: 'unknown' | 'unreadable';
  neededBy: Node;
}

export interface Path {
  /** Each after its prerequisites, as far as cycles allow. A heading is no step: its topics are. */
  steps: Node[];
  missing: Missing[];
  /** In a cycle each node needs the next, and the last needs the first. */
  cycles: Node[][];
}

/** A tangle can hold a cycle for every prerequisite in it. Once these are broken, the next look finds the rest. */
const CYCLES_NAMED = 10;

/**
 * The goals and all they need, less what is proven: as in the queue, a proven node opens the way whatever lies behind it.
 * The search has a stack of its own, because a chain of prerequisites can be any length.
 */
export function pathTo(tree: Tree, goals: readonly Node[]): Path {
  const steps: Node[] = [];
  const cycles: Node[][] = [];
  const missing = new Map<string, Missing>();
  const trail: { node: Node; ids: readonly string[]; followed: number }[] = [];
  /** A node's place on the trail, and null once it is a step. */
  const places = new Map<Node, number | null>();
  const reach = (node: Node): void => {
    if (isProven(node.fields.status)) return;
    const place = places.get(node);
    if (place === undefined) places.set(node, trail.push({ node, ids: waitsFor(tree, node), followed: 0 }) - 1);
    else if (place !== null && cycles.length < CYCLES_NAMED) cycles.push(trail.slice(place).map((at) => at.node));
  };
  for (const goal of goals) {
    reach(goal);
    for (let at = trail.at(-1); at; at = trail.at(-1)) {
      const id = at.ids[at.followed];
      at.followed += 1;
      const need = id === undefined ? undefined : tree.get(id);
      if (need) reach(need);
      else if (id === undefined) {
        trail.pop();
        places.set(at.node, null);
        if (!isHeading(tree, at.node)) steps.push(at.node);
      } else if (!missing.has(nameKey(id))) {
        missing.set(nameKey(id), { id, status: tree.getUnreadable(id) ? 'unreadable' : 'unknown', neededBy: at.node });
      }
    }
  }
  return { steps, missing: [...missing.values()], cycles };
}
