import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { MapArrow } from '../../views/map.ts';

export interface Size {
  width: number;
  height: number;
}

/** `mutual` when the two boxes need each other: one line then has two heads. */
export interface Route extends MapArrow {
  mutual: boolean;
  points: Point[];
}

/** The one along which arrows run. */
export type Axis = 'x' | 'y';

export interface Layout extends Size {
  /** The top left corner of each box. */
  corners: Point[];
  routes: Route[];
  axis: Axis;
  /** Arrows left out of a drawing that would be too dense. */
  undrawn: number;
}

/** dagre's time grows steeply with the rows that arrows cross; these keep it to a fraction of a second. */
const MOST_ARROWS = 120;
const MOST_ROWS_CROSSED = 500;
const GAP = 24;
/** Width over height of the usual frame. */
const FRAME = 1.7;

/** Linked boxes are laid out by dagre. It would put the rest in one endless row, so they form a grid above. */
export function layOut(count: number, arrows: readonly MapArrow[], box: Size): Layout {
  const drawn = thinned(count, arrows);
  const linked = flow(drawn, box);
  const loose = Array.from({ length: count }, (_, place) => place).filter((place) => !linked.corners.has(place));
  const cell = { width: box.width + GAP, height: box.height + GAP };
  const square = Math.round(Math.sqrt((loose.length * cell.height * FRAME) / cell.width));
  const columns = Math.min(loose.length, Math.max(1, square, Math.floor((linked.width + GAP) / cell.width)));
  const gridWidth = columns * cell.width - GAP;
  const top = loose.length === 0 ? 0 : Math.ceil(loose.length / columns) * cell.height + GAP;
  const width = Math.max(linked.width, gridWidth) + 2 * GAP;
  const moved = ({ x, y }: Point): Point => ({
    x: Math.round(x + (width - linked.width) / 2),
    y: Math.round(y + top + GAP),
  });

  const corners: Point[] = [];
  for (const [place, corner] of linked.corners) corners[place] = moved(corner);
  loose.forEach((place, i) => {
    const x = Math.round((width - gridWidth) / 2 + (i % columns) * cell.width);
    corners[place] = { x, y: GAP + Math.floor(i / columns) * cell.height };
  });
  return {
    width,
    height: drawn.length === 0 ? top : top + linked.height + 2 * GAP,
    corners,
    axis: linked.axis,
    routes: linked.routes.map((route) => ({ ...route, points: route.points.map(moved) })),
    undrawn: arrows.length - drawn.reduce((sum, { mutual }) => sum + (mutual ? 2 : 1), 0),
  };
}

type Line = Omit<Route, 'points'>;

/** Every box keeps its strongest and nearest prerequisite before any keeps a second. */
function thinned(count: number, arrows: readonly MapArrow[]): Line[] {
  const counts = new Map(arrows.map((arrow) => [arrow.from * count + arrow.to, arrow.count]));
  const lines = arrows.flatMap((arrow): Line[] => {
    const back = counts.get(arrow.to * count + arrow.from);
    if (back === undefined) return [{ ...arrow, mutual: false }];
    return back > arrow.count || (back === arrow.count && arrow.from > arrow.to) ? [] : [{ ...arrow, mutual: true }];
  });
  const taken = new Map<number, number>();
  const kept = lines
    .sort((a, b) => b.count - a.count || Math.abs(a.to - a.from) - Math.abs(b.to - b.from))
    .map((line) => {
      const turn = (taken.get(line.to) ?? 0) + 1;
      taken.set(line.to, turn);
      return { line, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_ARROWS)
    .map(({ line }) => line);
  while (kept.length > 1 && rowsCrossed(kept) > MOST_ROWS_CROSSED) kept.pop();
  return kept.sort((a, b) => a.from - b.from || a.to - b.to);
}

/** An estimate from longest paths. A cycle is cut at its first box. */
function rowsCrossed(lines: readonly Line[]): number {
  const rows = new Map<number, number>();
  const waiting = new Set(lines.flatMap(({ from, to }) => [from, to]));
  while (waiting.size > 0) {
    const blocked = new Set(lines.filter(({ from }) => waiting.has(from)).map(({ to }) => to));
    const free = [...waiting].filter((place) => !blocked.has(place));
    for (const place of free.length > 0 ? free : [Math.min(...waiting)]) {
      const above = lines.filter(({ to }) => to === place).map(({ from }) => rows.get(from) ?? 0);
      rows.set(place, Math.max(0, ...above) + 1);
      waiting.delete(place);
    }
  }
  return lines.reduce((sum, { from, to }) => sum + Math.abs((rows.get(to) ?? 0) - (rows.get(from) ?? 0)), 0);
}

interface Flow extends Size {
  axis: Axis;
  corners: Map<number, Point>;
  routes: Route[];
}

/** Downward or rightward, whichever shows larger in the frame. */
function flow(lines: readonly Line[], box: Size): Flow {
  if (lines.length === 0) return { width: 0, height: 0, axis: 'y', corners: new Map(), routes: [] };
  const down = flowTo('y', lines, box);
  if (down.width <= down.height * FRAME) return down;
  const right = flowTo('x', lines, box);
  return Math.max(right.width, right.height * FRAME) < down.width ? right : down;
}

function flowTo(axis: Axis, lines: readonly Line[], box: Size): Flow {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: axis === 'y' ? 'TB' : 'LR', nodesep: 20, edgesep: 10, ranksep: 56 });
  const places = [...new Set(lines.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  for (const place of places) graph.setNode(`${place}`, { ...box });
  for (const { from, to } of lines) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  const corners = new Map<number, Point>();
  for (const place of places) {
    const { x = 0, y = 0 } = graph.node(`${place}`);
    corners.set(place, { x: x - box.width / 2, y: y - box.height / 2 });
  }
  const routes = lines.map((line) => {
    const [from, to] = [`${line.from}`, `${line.to}`];
    // dagre's points alternate between the gap between two rows and the middle of a row; keep the latter.
    const inRows = (graph.edge(from, to).points ?? []).slice(1, -1).filter((_, i) => i % 2 === 1);
    const middles = [graph.node(from), ...inRows, graph.node(to)].map(({ x = 0, y = 0 }) => ({ x, y }));
    return { ...line, points: acrossRows(middles, axis, axis === 'y' ? box.height : box.width) };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, axis, corners, routes };
}

/** Where an arrow enters and leaves each row. It turns only between rows, so it never passes behind a box. */
function acrossRows(middles: readonly Point[], axis: Axis, thickness: number): Point[] {
  const [first = 0, second = 0] = middles.map((middle) => middle[axis]);
  const half = (Math.sign(second - first) * thickness) / 2;
  const sides = middles.flatMap((middle) => [-half, half].map((by) => ({ ...middle, [axis]: middle[axis] + by })));
  return sides.slice(1, -1);
}
