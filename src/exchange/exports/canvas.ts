import { hashOf } from '../../changes/hash.ts';
import { prerequisitesOf } from '../../core/graph.ts';
import { isHeading } from '../../core/heading.ts';
import { STATUSES, type Status } from '../../core/node.ts';
import type { Export, Exported, Holdings } from '../export.ts';
import { layOutCanvas } from './canvas-layout.ts';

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

function write({ tree, branch, nodes }: Holdings): Exported {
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
      : { file: node.path, color: isHeading(tree, node) ? undefined : COLOURS[node.fields.status] }),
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
