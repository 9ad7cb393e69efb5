import type { Node } from '../core/model/node.ts';
import { sortNaturally } from '../core/natural-order.ts';
import { termsOf } from '../markdown/body/entries.ts';
import { carried } from './carried.ts';
import { inlineText } from './text.ts';
import type { Page, View, ViewBody, ViewInput, Visit } from './view.ts';

const OPENING_MARKS = /^[`$[\\]+/;

export const glossary: View = { name: 'glossary', begin };

/** What a term is sorted by. */
export function glossaryName(term: string): string {
  return term.replace(OPENING_MARKS, '');
}

function begin(page: Page, { settings }: ViewInput): ViewBody {
  page.lines([`# ${inlineText(settings.title)} — glossary`, '']);
  const path = settings.layout.viewPath('glossary');
  const entries: { name: string; line: string }[] = [];
  return {
    visit: ({ node, link, sections }: Visit): void => {
      for (const { term, definition } of termsOf(node, sections)) {
        // Joined, as a template would keep all its parts alive until the end.
        const line = ['- **', termText(term, node, path), '** :: ', carried(definition, node, path), ' — ', link].join(
          '',
        );
        entries.push({ name: glossaryName(term), line });
      }
    },
    end: (): void => {
      for (const { line } of sortNaturally(entries, ({ name }) => name)) page.line(line);
      if (entries.length > 0) return;
      page.line('Nothing yet. Each `term :: definition` under `## Terms` in a topic appears here.');
    },
  };
}

/** A term that is a link stays one. */
function termText(term: string, node: Node, path: string): string {
  return /^!?\[/.test(term) && /\]\]|\]\(/.test(term) ? carried(term, node, path) : inlineText(term);
}
