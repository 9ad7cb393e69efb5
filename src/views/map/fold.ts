import type { Node } from '../../core/node.ts';
import type { Tree } from '../../core/tree.ts';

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
export interface Scope {
  branch: Node | null;
  span: Span | null;
}

/** What one box stands for. A run is a stretch of siblings with their descendants. */
export type Fold =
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
