import { linked } from '../core/graph.ts';
import { labelOfNode } from '../core/heading.ts';
import type { Tree } from '../core/tree.ts';
import { type Part, partsOf } from './graph-parts.ts';
import { inlineText } from './inline-text.ts';
import { linkTo } from './link.ts';
import { type Box, draw, drawIfItFits, labelOf } from './mermaid.ts';
import { type View, type ViewInput, viewOfLines } from './view.ts';

const KEY =
  'An arrow leads from a prerequisite to what needs it. Grey is new, yellow learning, blue reviewing, green mastered, white a heading.';
const SPLIT =
  'The graph is too large for one diagram, so it is split by branch. A dashed box belongs to another diagram.';

export const graph: View = viewOfLines('graph', render);

function render({ tree, settings }: ViewInput): string[] {
  const heading = [`# ${inlineText(settings.title)} — prerequisite graph`, ''];
  if (tree.nodes.length === 0) return [...heading, 'No nodes yet.'];
  const boxes = boxesOf(tree);
  const whole = drawIfItFits(boxes);
  if (whole !== null) return [...heading, KEY, ...fenced(whole)];
  const diagrams = partsOf(tree, boxes).flatMap((part) => ['', `## ${nameOf(part)}`, ...fenced(draw(part))]);
  return [...heading, KEY, '', SPLIT, ...diagrams];
}

function boxesOf(tree: Tree): Box[] {
  let roots = 0;
  let frame: Box | null = null;
  return linked<Box>(tree, (node, place) => {
    const box: Box = {
      node,
      id: `n${place + 1}`,
      label: labelOf(node),
      status: labelOfNode(tree, node),
      needs: [],
      frame,
    };
    if (node !== tree.roots[roots]) return box;
    roots += 1;
    frame = tree.childrenOf(node).length > 0 ? box : null;
    box.frame = frame;
    return box;
  });
}

function nameOf(part: Part): string {
  const [{ node, frame }] = part;
  if (frame) return frame.node === node ? linkTo(node) : `${linkTo(frame.node)}, from ${linkTo(node)}`;
  const last = part.at(-1)?.node ?? node;
  return last === node ? linkTo(node) : `${linkTo(node)} to ${linkTo(last)}`;
}

function fenced(diagram: string): string[] {
  return ['', '```mermaid', diagram, '```'];
}
