import { linked } from '../core/model/graph.ts';
import { labelOfNode, type StatusLabel } from '../core/model/status.ts';
import type { Tree } from '../core/model/tree.ts';
import { type Box, draw, drawIfItFits, fits, labelOf, NEEDS_THAT_ALWAYS_FIT, type Size, sizeOf } from './mermaid.ts';
import { inlineText, linkTo } from './text.ts';
import { type View, type ViewInput, viewOfLines } from './view.ts';

const KEY =
  'An arrow leads from a prerequisite to what needs it. Grey is new, grey with a blue edge assumed, yellow learning, blue reviewing, green mastered, white a heading.';
const SPLIT =
  'The graph is too large for one diagram, so it is split by branch. A dashed box belongs to another diagram.';

export const graph: View = viewOfLines('graph', render);

function render({ tree, settings }: ViewInput): string[] {
  const heading = [`# ${inlineText(settings.title)} — prerequisite graph`, ''];
  if (tree.nodes.length === 0) return [...heading, 'No topics yet.'];
  const boxes = boxesOf(tree);
  const whole = drawIfItFits(boxes);
  if (whole !== null) return [...heading, KEY, ...fenced(whole)];
  const diagrams = partsOf(tree, boxes).flatMap((part) => [
    '',
    `## ${nameOf(part, settings.layout.home)}`,
    ...fenced(draw(part)),
  ]);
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
      status: styleOf(labelOfNode(tree, node)),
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

function nameOf(part: Part, home: string): string {
  const [{ node, frame }] = part;
  if (frame)
    return frame.node === node ? linkTo(node, home) : `${linkTo(frame.node, home)}, from ${linkTo(node, home)}`;
  const last = part.at(-1)?.node ?? node;
  return last === node ? linkTo(node, home) : `${linkTo(node, home)} to ${linkTo(last, home)}`;
}

function fenced(diagram: string): string[] {
  return ['', '```mermaid', diagram, '```'];
}

type Part = [Box, ...Box[]];

interface Branch extends Size {
  /** Its top node included. */
  nodes: number;
}

/**
 * Cuts boxes in tree order into parts that each fit in a diagram. Each top branch gets its own; one that is too large
 * is cut between its smaller branches, which stay whole if they can. Nodes that stand alone share a diagram.
 */
function partsOf(tree: Tree, boxes: readonly Box[]): Part[] {
  const branches = branchesOf(tree, boxes);
  const parts: Part[] = [];
  let open: { part: Part; size: Size } | null = null;
  let next = 0;
  for (let box = boxes[next]; box; box = boxes[next]) {
    const branch = branches[next];
    const whole = branch !== undefined && fits(branch, box.frame);
    const size = whole ? branch : sizeOf(box);
    const descendants = whole ? boxes.slice(next + 1, next + branch.nodes) : [];
    next += 1 + descendants.length;
    if (whole && open && open.part[0].frame === box.frame && fits(sum(open.size, size), box.frame)) {
      open.part.push(box, ...descendants);
      open.size = sum(open.size, size);
    } else if (fits(size, box.frame)) {
      open = { part: [box, ...descendants], size };
      parts.push(open.part);
    } else {
      open = null;
      for (let from = 0; from < box.needs.length; from += NEEDS_THAT_ALWAYS_FIT) {
        parts.push([{ ...box, needs: box.needs.slice(from, from + NEEDS_THAT_ALWAYS_FIT) }]);
      }
    }
  }
  return parts;
}

/** In the order of the boxes. */
function branchesOf(tree: Tree, boxes: readonly Box[]): Branch[] {
  // Backward, so that a node's children are the last to have been measured.
  const measured: Branch[] = [];
  const branchOf = (box: Box): Branch => {
    const { edges, characters } = sizeOf(box);
    const branch = { edges, characters, nodes: 1 };
    for (let children = tree.childrenOf(box.node).length; children > 0; children -= 1) {
      const below = measured.pop();
      branch.edges += below?.edges ?? 0;
      branch.characters += below?.characters ?? 0;
      branch.nodes += below?.nodes ?? 0;
    }
    measured.push(branch);
    return branch;
  };
  return boxes.toReversed().map(branchOf).reverse();
}

function sum(a: Size, b: Size): Size {
  return { edges: a.edges + b.edges, characters: a.characters + b.characters };
}

/** A deck has no status to colour, so it is drawn as a heading is. */
function styleOf(label: StatusLabel): Exclude<StatusLabel, 'deck'> {
  return label === 'deck' ? 'heading' : label;
}
