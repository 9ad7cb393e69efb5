import { hashOf } from '../../core/digest.ts';
import { prerequisitesOf } from '../../core/model/graph.ts';
import { isHeading } from '../../core/model/heading.ts';
import { type Node, STATUSES, type Status } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import type { Export, Exported, ExportSource } from '../format.ts';

/** The presets of JSON Canvas, which follow Obsidian's theme: orange, cyan and green. */
const COLOURS: Readonly<Record<Status, string | undefined>> = {
  new: undefined,
  learning: '2',
  reviewing: '5',
  mastered: '4',
};

export const canvasExport: Export = {
  name: 'canvas',
  extensions: ['.canvas'],
  unit: 'node',
  advice: 'Keep it in the vault and open it in Obsidian. Its colours are as of today.',
  write,
};

function write({ tree, branch, nodes, obsidianFolder }: ExportSource): Exported {
  const top = obsidianFolder();
  const legend = STATUSES.map((status, place) => ({
    id: idOf('legend', status),
    type: 'text',
    text: status,
    x: place * 200,
    y: -180,
    width: 180,
    height: 60,
    color: COLOURS[status],
  }));
  const boxes = layOutCanvas(tree, branch === null ? tree.roots : [branch]).boxes.map(({ node, ...box }) => ({
    id: idOf(box.type, node.id),
    ...box,
    ...(box.type === 'group'
      ? { label: node.title }
      : node.isFolder
        ? { type: 'text', text: node.title }
        : { file: top + node.path, color: isHeading(tree, node) ? undefined : COLOURS[node.fields.status] }),
  }));
  const shown = new Set(nodes);
  const edges = nodes.flatMap((node) =>
    prerequisitesOf(tree, node)
      .filter((need) => shown.has(need) && need !== node)
      .map((need) => ({
        id: idOf('edge', need.id, node.id),
        fromNode: idOf('file', need.id),
        fromSide: 'right',
        toNode: idOf('file', node.id),
        toSide: 'left',
      })),
  );
  return { text: `${JSON.stringify({ nodes: [...boxes, ...legend], edges }, null, '\t')}\n`, count: nodes.length };
}

/** 16 hex digits, as Obsidian's own. */
function idOf(...names: string[]): string {
  return hashOf(names.join('/')).slice(0, 16);
}

interface Box {
  node: Node;
  /** A group is the frame around a node and its descendants. */
  type: 'file' | 'group';
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Boxes placed from its own top left corner, each group before what it holds. */
interface Block {
  boxes: Box[];
  width: number;
  height: number;
}

const CARD = { width: 320, height: 160 };
/** Obsidian writes a label above each box, and arrows run between the columns. */
const GAP = { x: 120, y: 80 };
const PADDING = 60;

/** Branches as nested frames, in each of which prerequisites stand to the left. Unlike dagre, it is linear in time. */
function layOutCanvas(tree: Tree, siblings: readonly Node[]): Block {
  const stages = stagesOf(tree, siblings).map((stage) => stage.map((node) => blockOf(tree, node)));
  const area = stages.flat().reduce((sum, { width, height }) => sum + (width + GAP.x) * (height + GAP.y), 0);
  const tallest = Math.max(Math.sqrt(area), 3 * (CARD.height + GAP.y));
  const whole: Block = { boxes: [], width: 0, height: 0 };
  for (const stage of stages) {
    let [x, y] = [0, Infinity];
    for (const block of stage) {
      if (y + block.height > tallest) [x, y] = [whole.width === 0 ? 0 : whole.width + GAP.x, 0];
      for (const box of moved(block, x, y)) whole.boxes.push(box);
      whole.width = Math.max(whole.width, x + block.width);
      whole.height = Math.max(whole.height, y + block.height);
      y += block.height + GAP.y;
    }
  }
  return whole;
}

function blockOf(tree: Tree, node: Node): Block {
  const children = tree.childrenOf(node);
  if (children.length === 0) return { boxes: [{ node, type: 'file', x: 0, y: 0, ...CARD }], ...CARD };
  const inner = layOutCanvas(tree, children);
  const top = PADDING + CARD.height + GAP.y;
  const size = { width: inner.width + 2 * PADDING, height: top + inner.height + PADDING };
  const frame: Box = { node, type: 'group', x: 0, y: 0, ...size };
  const own: Box = { node, type: 'file', x: PADDING, y: PADDING, ...CARD };
  return { boxes: [frame, own, ...moved(inner, PADDING, top)], ...size };
}

function moved({ boxes }: Block, x: number, y: number): Box[] {
  return boxes.map((box) => ({ ...box, x: box.x + x, y: box.y + y }));
}

/** Sorts siblings into columns, each after the siblings that its branch needs. A cycle is cut at its first sibling. */
function stagesOf(tree: Tree, siblings: readonly Node[]): Node[][] {
  const topOf = new Map(siblings.flatMap((top) => tree.branch(top).map((node): [Node, Node] => [node, top])));
  const waiting = new Map(siblings.map((top) => [top, new Set<Node>()]));
  const dependents = new Map(siblings.map((top) => [top, new Set<Node>()]));
  for (const [node, top] of topOf) {
    for (const need of prerequisitesOf(tree, node).map((one) => topOf.get(one))) {
      if (need === undefined || need === top) continue;
      waiting.get(top)?.add(need);
      dependents.get(need)?.add(top);
    }
  }
  const stages: Node[][] = [];
  let stage = siblings.filter((top) => waiting.get(top)?.size === 0);
  while (waiting.size > 0) {
    if (stage.length === 0) stage = [...waiting.keys()].slice(0, 1);
    stages.push(stage);
    for (const top of stage) waiting.delete(top);
    stage = stage.flatMap((top) =>
      [...(dependents.get(top) ?? [])].filter(
        (next) => waiting.get(next)?.delete(top) && waiting.get(next)?.size === 0,
      ),
    );
  }
  return stages;
}
