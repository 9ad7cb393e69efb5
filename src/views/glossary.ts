import { sortNaturally } from '../core/natural-order.ts';
import type { Node } from '../core/node.ts';
import { termsOf } from '../markdown/entries.ts';
import { carried } from './carried.ts';
import { inlineText } from './inline-text.ts';
import { viewPath } from './marker.ts';
import type { View, ViewSource } from './view.ts';
import { whole } from './whole.ts';

const PATH = viewPath('glossary');
const OPENING_MARKS = /^[`$[\\]+/;

export const glossary: View = { name: 'glossary', render };

function render({ tree, settings, link, sections }: ViewSource): string[] {
  const entries: { name: string; line: string }[] = [];
  for (const node of tree.nodes) {
    for (const { term, definition } of termsOf(node, sections(node))) {
      const line = whole('- **', termText(term, node), '** :: ', carried(definition, node, PATH), ' — ', link(node));
      entries.push({ name: term.replace(OPENING_MARKS, ''), line });
    }
  }
  const lines = sortNaturally(entries, ({ name }) => name).map(({ line }) => line);
  const empty = 'Nothing yet. Each `term :: definition` under `## Terms` in a node appears here.';
  return [`# ${inlineText(settings.title)} — glossary`, '', ...(lines.length > 0 ? lines : [empty])];
}

/** A term that is a link stays one. */
function termText(term: string, node: Node): string {
  return /^!?\[/.test(term) && /\]\]|\]\(/.test(term) ? carried(term, node, PATH) : inlineText(term);
}
