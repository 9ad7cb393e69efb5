import type { Node } from '../core/node.ts';
import { sectionsOf } from '../markdown/sections.ts';
import { analogies } from './analogies.ts';
import { glossary } from './glossary.ts';
import { graph } from './graph.ts';
import { heuristics } from './heuristics.ts';
import { index } from './index-view.ts';
import { linkTo } from './link.ts';
import { markerFor, viewPath } from './marker.ts';
import { today } from './today.ts';
import type { View, ViewInput, ViewSource } from './view.ts';

const VIEWS: readonly View[] = [index, today, graph, glossary, analogies, heuristics];

/** The same input always gives the same text, so a caller can tell a stale view by comparing. */
export function renderViews(input: ViewInput): { path: string; text: string }[] {
  const source: ViewSource = {
    ...input,
    link: oncePerNode((node) => linkTo(node.title.trim() || node.id, node.path)),
    sections: oncePerNode((node) => sectionsOf(node)),
  };
  const marker = markerFor(input.queue.today);
  return VIEWS.map(({ name, render }) => ({
    path: viewPath(name),
    text: [marker].concat(render(source), '').join('\n'),
  }));
}

function oncePerNode<Value>(compute: (node: Node) => Value): (node: Node) => Value {
  const known = new Map<Node, Value>();
  return (node) => {
    let value = known.get(node);
    if (value === undefined) {
      value = compute(node);
      known.set(node, value);
    }
    return value;
  };
}
