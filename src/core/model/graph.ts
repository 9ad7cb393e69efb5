import { waitsFor } from './heading.ts';
import type { Node } from './node.ts';
import type { Tree } from './tree.ts';

/** A tangle is a group of nodes that all need one another. It can hold exponentially many cycles, so few are named. */
const CYCLES_PER_TANGLE = 50;

interface Vertex {
  node: Node;
  needs: Vertex[];
  /** How many of `needs` the search has followed. */
  followed: number;
  /** The step at which the search reached this vertex; -1 before that. */
  reached: number;
  earliest: number;
  /** Shared by nodes that all need one another; -1 until it is known. */
  tangle: number;
}

/** The node's prerequisites that exist and can be read, each once. */
export function prerequisitesOf(tree: Tree, node: Node): Node[] {
  return [...new Set(node.fields.prereqs.map((id) => tree.get(id)).filter((need) => need !== undefined))];
}

/** Makes a link for each node, in tree order, and fills the link's `needs` with the links of the node's prerequisites. */
export function linked<Link extends { needs: Link[] }>(
  tree: Tree,
  make: (node: Node, place: number) => Link,
  prereqsOf = (node: Node): readonly string[] => node.fields.prereqs,
): Link[] {
  const byId = new Map<string | undefined, Link>();
  const links = tree.nodes.map((node, place) => {
    const link = make(node, place);
    byId.set(node.id, link);
    return link;
  });
  links.forEach((link, place) => {
    const node = tree.nodes[place];
    for (const id of node ? prereqsOf(node) : []) {
      const need = byId.get(id) ?? byId.get(tree.get(id)?.id);
      if (need !== undefined && !link.needs.includes(need)) link.needs.push(need);
    }
  });
  return links;
}

/**
 * In a cycle each node needs the next, and the last needs the first. Every prerequisite that lies on some cycle is in
 * one of these, up to `CYCLES_PER_TANGLE` among nodes that all need one another.
 */
export function cyclesOf(tree: Tree): Node[][] {
  const vertices = linked<Vertex>(
    tree,
    (node) => ({
      node,
      needs: [],
      followed: 0,
      reached: -1,
      earliest: -1,
      tangle: -1,
    }),
    (node) => waitsFor(tree, node),
  );
  markTangles(vertices);
  const cycles: Node[][] = [];
  const found = new Map<number, number>();
  const reported = new Map<Vertex, Set<Vertex | undefined>>();
  for (const vertex of vertices) {
    for (const need of vertex.needs) {
      if (need.tangle !== vertex.tangle || reported.get(vertex)?.has(need)) continue;
      const count = found.get(vertex.tangle) ?? 0;
      if (count === CYCLES_PER_TANGLE) break;
      found.set(vertex.tangle, count + 1);
      const cycle = shortestCycle(vertex, need);
      cycle.forEach((step, i) => {
        reported.set(step, (reported.get(step) ?? new Set()).add(cycle[(i + 1) % cycle.length]));
      });
      cycles.push(cycle.map(({ node }) => node));
    }
  }
  return cycles;
}

/** Tarjan's strongly connected components, with a stack of its own: a chain of prerequisites can be any length. */
function markTangles(vertices: readonly Vertex[]): void {
  const path: Vertex[] = [];
  const unmarked: Vertex[] = [];
  let clock = 0;
  const enter = (vertex: Vertex): void => {
    vertex.reached = clock;
    vertex.earliest = clock;
    clock += 1;
    path.push(vertex);
    unmarked.push(vertex);
  };
  for (const start of vertices) {
    if (start.reached < 0) enter(start);
    for (let vertex = path.at(-1); vertex; vertex = path.at(-1)) {
      const need = vertex.needs[vertex.followed];
      if (need === undefined) {
        path.pop();
        if (vertex.earliest !== vertex.reached) continue;
        for (const member of unmarked.splice(unmarked.lastIndexOf(vertex))) member.tangle = vertex.reached;
      } else if (need.reached < 0) {
        enter(need);
      } else {
        if (need.tangle < 0) vertex.earliest = Math.min(vertex.earliest, need.earliest);
        vertex.followed += 1;
      }
    }
  }
}

function shortestCycle(first: Vertex, second: Vertex): Vertex[] {
  const cameFrom = new Map<Vertex, Vertex>([[second, first]]);
  // A map's iterator also visits what is added meanwhile, which makes this a breadth-first search.
  for (const vertex of cameFrom.keys()) {
    if (cameFrom.has(first)) break;
    for (const need of vertex.needs) {
      if (need.tangle === first.tangle && !cameFrom.has(need)) cameFrom.set(need, vertex);
    }
  }
  const backward: Vertex[] = [];
  for (let step = cameFrom.get(first); step && step !== first; step = cameFrom.get(step)) backward.push(step);
  return [first, ...backward.reverse()];
}
