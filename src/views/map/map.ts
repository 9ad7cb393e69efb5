import type { Coverage } from '../../core/coverage.ts';
import { prerequisitesOf } from '../../core/graph.ts';
import { isHeading, statusCounts } from '../../core/heading.ts';
import type { Node, Status } from '../../core/node.ts';
import type { Queue } from '../../core/queue.ts';
import type { Tree } from '../../core/tree.ts';
import { type Fold, foldsOf, nodesIn, type Scope, type Span } from './fold.ts';

const MOST_OUTSIDE = 8;

export interface Tally {
  /** Without mere headings. */
  nodes: number;
  statuses: Record<Status, number>;
  due: number;
  frontier: number;
  paused: number;
}

interface Named {
  id: string;
  title: string;
}

/** An `outside` box is a node beyond the scope that is linked to one within it. */
export type MapBox = Tally &
  (
    | (Named & { kind: 'node' | 'outside'; status: Status; heading: boolean; coverage?: Coverage })
    | (Named & { kind: 'branch' })
    | { kind: 'run'; branch: string | null; span: Span; first: string; last: string }
  );

/** From prerequisite to dependent, as places in `boxes`. It stands for `count` prerequisites. */
export interface MapArrow {
  from: number;
  to: number;
  count: number;
}

export interface FoldedMap {
  /** From the top down to the open branch. */
  trail: Named[];
  total: Tally;
  boxes: MapBox[];
  arrows: MapArrow[];
  /** Linked nodes beyond the scope that got no box. */
  more_outside: number;
}

export function mapOf(tree: Tree, queue: Queue, scope: Scope): FoldedMap {
  const tally = tallier(tree, queue);
  const places = new Map<Node, number>();
  const boxes = foldsOf(tree, scope).map((fold, place) => {
    const nodes = nodesIn(tree, fold);
    for (const node of nodes) places.set(node, place);
    return boxOf(tree, fold, tally(nodes));
  });
  const total = tally([...places.keys()]);
  const links = tree.nodes.flatMap((node) =>
    prerequisitesOf(tree, node)
      .filter((need) => places.has(need) || places.has(node))
      .map((need): Link => [need, node]),
  );
  const outside = mostLinkedOutside(links, places);
  for (const node of outside.slice(0, MOST_OUTSIDE)) {
    places.set(node, boxes.length);
    boxes.push({
      kind: 'outside',
      ...named(node),
      status: node.fields.status,
      heading: isHeading(tree, node),
      ...tally([node]),
    });
  }
  const more_outside = Math.max(0, outside.length - MOST_OUTSIDE);
  return { trail: trailTo(tree, scope.branch), total, boxes, arrows: merged(links, places), more_outside };
}

type Link = [need: Node, dependent: Node];

function boxOf(tree: Tree, fold: Fold, tally: Tally): MapBox {
  const { first } = fold;
  if (fold.kind === 'run') {
    const { parent, span, last } = fold;
    return { kind: 'run', branch: parent?.id ?? null, span, first: first.title, last: last.title, ...tally };
  }
  if (fold.kind === 'branch') return { kind: 'branch', ...named(first), ...tally };
  return { kind: 'node', ...named(first), status: first.fields.status, heading: isHeading(tree, first), ...tally };
}

function tallier(tree: Tree, queue: Queue): (nodes: readonly Node[]) => Tally {
  const due = new Set(queue.due.map(({ node }) => node));
  const frontier = new Set(queue.frontier);
  const paused = new Set(queue.paused.map(({ node }) => node));
  return (nodes) => {
    const statuses = statusCounts(tree, nodes);
    const topics = Object.values(statuses).reduce((sum, count) => sum + count);
    const among = (marked: Set<Node>): number => nodes.filter((node) => marked.has(node)).length;
    return { nodes: topics, statuses, due: among(due), frontier: among(frontier), paused: among(paused) };
  };
}

/** Prerequisites come before dependents, as it is they that hold a branch up. */
function mostLinkedOutside(links: readonly Link[], inside: ReadonlyMap<Node, number>): Node[] {
  const weights = new Map<Node, number>();
  for (const [need, dependent] of links) {
    if (!inside.has(need)) weights.set(need, (weights.get(need) ?? 0) + links.length);
    if (!inside.has(dependent)) weights.set(dependent, (weights.get(dependent) ?? 0) + 1);
  }
  return [...weights].sort(([, a], [, b]) => b - a).map(([node]) => node);
}

function merged(links: readonly Link[], places: ReadonlyMap<Node, number>): MapArrow[] {
  const arrows = new Map<string, MapArrow>();
  for (const [need, dependent] of links) {
    const from = places.get(need);
    const to = places.get(dependent);
    if (from === undefined || to === undefined || from === to) continue;
    const key = `${from} ${to}`;
    arrows.set(key, { from, to, count: (arrows.get(key)?.count ?? 0) + 1 });
  }
  return [...arrows.values()];
}

function trailTo(tree: Tree, branch: Node | null): Named[] {
  const upward: Named[] = [];
  for (let node = branch ?? undefined; node; node = tree.parentOf(node)) upward.push(named(node));
  return upward.reverse();
}

function named({ id, title }: Node): Named {
  return { id, title };
}
