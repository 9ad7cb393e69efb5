import { entriesOf } from '../markdown/entries.ts';
import { carried } from './carried.ts';
import { inlineText } from './inline-text.ts';
import { type ViewName, viewPath } from './marker.ts';
import type { View, ViewSource } from './view.ts';
import { whole } from './whole.ts';

/** A view of one section of every node, in tree order. */
export function gathering(name: ViewName, section: string): View {
  const path = viewPath(name);
  const render = ({ tree, settings, link, sections }: ViewSource): string[] => {
    const lines = [`# ${inlineText(settings.title)} — ${name}`];
    for (const node of tree.nodes) {
      const entries = entriesOf(node, section, sections(node));
      if (entries.length === 0) continue;
      const items = entries.map(({ text }) => listItem(carried(text, node, path)));
      lines.push(whole('\n## ', link(node), '\n', items.join('\n')));
    }
    if (lines.length === 1)
      lines.push('', `Nothing yet. What you write under \`## ${section}\` in a node appears here.`);
    return lines;
  };
  return { name, render };
}

/** Later lines are indented, so that they stay in the item and an open fence ends with it. */
function listItem(markdown: string): string {
  return `- ${markdown.includes('\n') ? markdown.replace(/\n(?!\n)/g, '\n  ') : markdown}`;
}
