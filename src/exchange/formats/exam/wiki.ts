import { posix } from 'node:path';
import { findFences } from '../../../markdown/frontmatter/fences.ts';
import { titleOf } from '../../../markdown/title.ts';
import type { Source } from '../../format.ts';
import type { Skipped } from '../../haul.ts';
import { replaceLinks, wikilink } from '../../links.ts';
import { requiredText, stemOf } from '../../source-files.ts';
import type { Assets } from './assets.ts';

export interface Page {
  /** Its file's name without the extension. */
  name: string;
  title: string;
  prose: string;
}

export function readPages(source: Source, files: readonly string[], assets: Assets, skipped: Skipped[]): Page[] {
  return files.map((file) => {
    const text = requiredText(source, file);
    const fences = findFences(text);
    const bodyStart = fences !== null && 'bodyStart' in fences ? fences.bodyStart : 0;
    if (bodyStart > 0) skipped.push({ where: `${file} line 1`, why: 'a node has frontmatter of its own' });
    const name = stemOf(file);
    const title = titleOf(text, bodyStart);
    const body = text.slice(bodyStart);
    const untitled = body.replace(/^ {0,3}#[ \t]+(.*?)(?:[ \t]#+)?[ \t]*$/gm, (line, words: string) =>
      words === title ? '' : line,
    );
    const prose = assets.linked(linkedByName(untitled, file, files), file, (target) =>
      skipped.push({ where: file, why: `the picture ${target} is missing, empty or outside the workspace` }),
    );
    return { name, title: title ?? name.replaceAll('_', ' '), prose: prose.replace(/^\n+/, '').trimEnd() };
  });
}

/** The other pages become nodes, so a link to one goes by its name. */
function linkedByName(text: string, from: string, pages: readonly string[]): string {
  return replaceLinks({ text, bodyStart: 0 }, (link, written) => {
    const page = [posix.join(posix.dirname(from), link.target), link.target].find((place) => pages.includes(place));
    const words = /^\[([^[\]|]+)\]\(/.exec(written)?.[1];
    return page === undefined || words === undefined ? null : wikilink(text, link, stemOf(page), words);
  });
}
