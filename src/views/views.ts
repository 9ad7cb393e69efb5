import { sectionsOf } from '../markdown/sections.ts';
import { analogies } from './analogies.ts';
import { glossary } from './glossary.ts';
import { graph } from './graph.ts';
import { heuristics } from './heuristics.ts';
import { index } from './index-view.ts';
import { linkTo } from './link.ts';
import { markerFor, viewPath } from './marker.ts';
import { Page } from './page.ts';
import { today } from './today.ts';
import type { View, ViewInput } from './view.ts';

const VIEWS: readonly View[] = [index, today, graph, glossary, analogies, heuristics];

export interface Rendered {
  path: string;
  bytes: Buffer;
}

/** The same input always gives the same bytes, so a caller can tell a stale view by comparing. */
export function renderViews(input: ViewInput): Rendered[] {
  const open = VIEWS.map(({ name, begin }) => {
    const page = new Page();
    page.line(markerFor(input.queue.today));
    return { name, page, rest: begin(page, input) };
  });
  const visitors = open.flatMap(({ rest }) => rest.visit ?? []);
  for (const node of input.tree.nodes) {
    const visit = { node, link: linkTo(node), sections: sectionsOf(node) };
    for (const visitor of visitors) visitor(visit);
  }
  for (const { rest } of open) rest.end?.();
  return open.map(({ name, page }) => ({ path: viewPath(name), bytes: page.bytes() }));
}
