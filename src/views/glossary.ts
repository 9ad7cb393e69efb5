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

interface GlossaryEntry {
  /** What it is sorted by. */
  name: string;
  term: string;
  definition: string;
  node: Node;
}

export function glossaryEntries(nodes: readonly Node[], sections?: ViewSource['sections']): GlossaryEntry[] {
  const entries: GlossaryEntry[] = [];
  for (const node of nodes) {
    for (const { term, definition } of termsOf(node, sections?.(node))) {
      entries.push({ name: term.replace(OPENING_MARKS, ''), term, definition, node });
    }
  }
  return sortNaturally(entries, ({ name }) => name);
}

function render({ tree, settings, link, sections }: ViewSource): string[] {
  const lines = glossaryEntries(tree.nodes, sections).map(({ term, definition, node }) =>
    whole('- **', termText(term, node), '** :: ', carried(definition, node, PATH), ' — ', link(node)),
  );
  const empty = 'Nothing yet. Each `term :: definition` under `## Terms` in a node appears here.';
  return [`# ${inlineText(settings.title)} — glossary`, '', ...(lines.length > 0 ? lines : [empty])];
}

/** A term that is a link stays one. */
function termText(term: string, node: Node): string {
  return /^!?\[/.test(term) && /\]\]|\]\(/.test(term) ? carried(term, node, PATH) : inlineText(term);
}
