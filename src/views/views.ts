import { markerFor } from '../core/model/file-names.ts';
import { sectionsOf } from '../markdown/body/sections.ts';
import { glossary } from './glossary.ts';
import { graph } from './graph.ts';
import { index } from './index-view.ts';
import { analogies, heuristics } from './lists.ts';
import { linkTo } from './text.ts';
import { today } from './today.ts';
import type { View, ViewInput } from './view.ts';
import { Page } from './view.ts';

const VIEWS: readonly View[] = [index, today, graph, glossary, analogies, heuristics];

export interface Rendered {
  path: string;
  bytes: Uint8Array;
}

/** The same input always gives the same bytes, so a caller can tell a stale view by comparing. */
export function renderViews(input: ViewInput): Rendered[] {
  const { home } = input.settings.layout;
  const open = VIEWS.map(({ name, begin }) => {
    const page = new Page();
    page.line(markerFor(input.queue.today));
    return { name, page, rest: begin(page, input) };
  });
  const visitors = open.flatMap(({ rest }) => rest.visit ?? []);
  for (const node of input.tree.nodes) {
    const visit = { node, link: linkTo(node, home), sections: sectionsOf(node) };
    for (const visitor of visitors) visitor(visit);
  }
  for (const { rest } of open) rest.end?.();
  return open.map(({ name, page }) => ({ path: input.settings.layout.viewPath(name), bytes: page.bytes() }));
}
