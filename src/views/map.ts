import type { Coverage } from '../core/model/coverage.ts';
import { prerequisitesOf } from '../core/model/graph.ts';
import { topicsAmong } from '../core/model/heading.ts';
import type { Node, Status } from '../core/model/node.ts';
import { labelledOf, statusCounts } from '../core/model/status.ts';
import type { Tree } from '../core/model/tree.ts';
import type { Queue } from '../core/schedule/queue.ts';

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
    | (Named & {
        kind: 'node' | 'outside';
        status: Status;
        heading: boolean;
        assumed: boolean;
        deck?: boolean;
        coverage?: Coverage;
      })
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
      ...labelledOf(tree, node),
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
  return { kind: 'node', ...named(first), ...labelledOf(tree, first), ...tally };
}

function tallier(tree: Tree, queue: Queue): (nodes: readonly Node[]) => Tally {
  const due = new Set(queue.due.map(({ node }) => node));
  const frontier = new Set(queue.frontier);
  const paused = new Set(queue.paused.map(({ node }) => node));
  return (nodes) => {
    const statuses = statusCounts(tree, nodes);
    const topics = topicsAmong(tree, nodes).length;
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

/** More than this cannot be read on one screen, and a layout's cost grows much faster than its boxes. */
export const MOST_BOXES = 60;
const MOST_RUNS = 24;
const SHORTEST_RUN = 20;

/** Places among siblings, counted from 1, both included. */
export interface Span {
  from: number;
  to: number;
}

/** What a map is of: the vault or one branch, and perhaps only some of its children. */
interface Scope {
  branch: Node | null;
  span: Span | null;
}

/** What one box stands for. A run is a stretch of siblings with their descendants. */
type Fold =
  { kind: 'node' | 'branch'; first: Node } | { kind: 'run'; first: Node; last: Node; parent: Node | null; span: Span };

export function siblingsUnder(tree: Tree, parent: Node | null): readonly Node[] {
  return parent ? tree.childrenOf(parent) : tree.roots;
}

export function nodesIn(tree: Tree, fold: Fold): Node[] {
  if (fold.kind !== 'run') return fold.kind === 'node' ? [fold.first] : tree.branch(fold.first);
  return within(siblingsUnder(tree, fold.parent), fold.span).flatMap((top) => tree.branch(top));
}

/** Every node of the scope is in exactly one fold. Levels open from the top for as long as a whole one fits. */
export function foldsOf(tree: Tree, scope: Scope): Fold[] {
  const { branch, span } = scope;
  const closed = (first: Node): Fold => ({ kind: tree.childrenOf(first).length > 0 ? 'branch' : 'node', first });
  const above: Fold[] = branch && !span ? [{ kind: 'node', first: branch }] : [];
  let parent = branch;
  let start = span?.from ?? 1;
  let tops = span ? within(siblingsUnder(tree, branch), span) : siblingsUnder(tree, branch);
  // A map of one closed box would say nothing.
  for (let only = tops[0]; only && tops.length === 1 && above.length < MOST_BOXES - MOST_RUNS; only = tops[0]) {
    above.push({ kind: 'node', first: only });
    parent = only;
    start = 1;
    tops = tree.childrenOf(only);
  }
  if (above.length + tops.length > MOST_BOXES) return [...above, ...runsOf(tops, parent, start, closed)];

  let folds = [...above, ...tops.map(closed)];
  while (folds.some(({ kind }) => kind === 'branch')) {
    const opened = folds.flatMap((fold): Fold[] =>
      fold.kind === 'branch'
        ? [{ kind: 'node', first: fold.first }, ...tree.childrenOf(fold.first).map(closed)]
        : [fold],
    );
    if (opened.length > MOST_BOXES) break;
    folds = opened;
  }
  return folds;
}

function runsOf(tops: readonly Node[], parent: Node | null, start: number, closed: (top: Node) => Fold): Fold[] {
  const length = Math.ceil(tops.length / MOST_RUNS / SHORTEST_RUN) * SHORTEST_RUN;
  return tops.flatMap((first, i): Fold[] => {
    if (i % length !== 0) return [];
    const end = Math.min(i + length, tops.length) - 1;
    const last = tops[end] ?? first;
    return [
      last === first ? closed(first) : { kind: 'run', first, last, parent, span: { from: start + i, to: start + end } },
    ];
  });
}

function within(siblings: readonly Node[], { from, to }: Span): readonly Node[] {
  return siblings.slice(from - 1, to);
}
