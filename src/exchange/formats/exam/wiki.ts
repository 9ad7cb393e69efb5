import { posix } from 'node:path';
import { findFences } from '../../../markdown/frontmatter/fences.ts';
import { linksOf } from '../../../markdown/links.ts';
import { titleOf } from '../../../markdown/title.ts';
import type { Source } from '../../format.ts';
import type { Skipped } from '../../haul.ts';
import { textIn } from '../../json-file.ts';
import type { Assets } from './assets.ts';

export interface Page {
  /** Its file's name without the extension. */
  name: string;
  title: string;
  prose: string;
}

export function readPages(source: Source, files: readonly string[], assets: Assets, skipped: Skipped[]): Page[] {
  return files.map((file) => {
    const text = textIn(source, file);
    const fences = findFences(text);
    const bodyStart = fences !== null && 'bodyStart' in fences ? fences.bodyStart : 0;
    if (bodyStart > 0) skipped.push({ where: `${file} line 1`, why: 'a node has frontmatter of its own' });
    const { name } = posix.parse(file);
    const title = titleOf(text, bodyStart);
    const body = text.slice(bodyStart);
    const untitled = body.replace(/^ {0,3}#[ \t]+(.*?)(?:[ \t]#+)?[ \t]*$/gm, (line, words: string) =>
      words === title ? '' : line,
    );
    const prose = assets.linked(withWikilinks(untitled, file, files), file, (target) =>
      skipped.push({ where: file, why: `the picture ${target} is missing, empty or outside the workspace` }),
    );
    return { name, title: title ?? name.replaceAll('_', ' '), prose: prose.replace(/^\n+/, '').trimEnd() };
  });
}

/** The other pages become nodes, so a link to one goes by its name. */
function withWikilinks(markdown: string, from: string, pages: readonly string[]): string {
  let text = markdown;
  for (const { target, start, end } of linksOf({ text, bodyStart: 0 }).reverse()) {
    const page = [posix.join(posix.dirname(from), target), target].find((place) => pages.includes(place));
    const words = /^\[([^[\]|]+)\]\(/.exec(text.slice(start, end))?.[1];
    if (page === undefined || words === undefined) continue;
    // A bare bar would end a table's cell.
    const bar = /^\s*\|/.test(text.slice(text.lastIndexOf('\n', start) + 1, start)) ? '\\|' : '|';
    text = `${text.slice(0, start)}[[${posix.parse(page).name}${bar}${words}]]${text.slice(end)}`;
  }
  return text;
}
