import type { ViewName } from '../core/model/file-names.ts';
import { entriesOf } from '../markdown/body/entries.ts';
import { carried } from './carried.ts';
import { inlineText } from './text.ts';
import type { Page, View, ViewBody, ViewInput, Visit } from './view.ts';

export const analogies: View = gathering('analogies', 'Analogies');

export const heuristics: View = gathering('heuristics', 'Heuristics');

/** A view of one section of every node, in tree order. */
function gathering(name: ViewName, section: string): View {
  const begin = (page: Page, { settings }: ViewInput): ViewBody => {
    const path = settings.layout.viewPath(name);
    page.line(`# ${inlineText(settings.title)} — ${name}`);
    let isEmpty = true;
    return {
      visit: ({ node, link, sections }: Visit): void => {
        const entries = entriesOf(node, section, sections);
        if (entries.length === 0) return;
        isEmpty = false;
        page.line(`\n## ${link}`);
        for (const { text } of entries) page.line(listItem(carried(text, node, path)));
      },
      end: (): void => {
        if (isEmpty) page.lines(['', `Nothing yet. What you write under \`## ${section}\` in a topic appears here.`]);
      },
    };
  };
  return { name, begin };
}

/** Later lines are indented, so that they stay in the item and an open fence ends with it. */
function listItem(markdown: string): string {
  return `- ${markdown.includes('\n') ? markdown.replace(/\n(?!\n)/g, '\n  ') : markdown}`;
}
