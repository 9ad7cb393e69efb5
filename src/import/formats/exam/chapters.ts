import type { Skipped } from '../../../core/model/finding.ts';
import { dirname, joinPath } from '../../../core/model/paths.ts';
import { nameKey } from '../../../core/natural-order.ts';
import { replaceLinks, wikilink } from '../../../markdown/body/replace-links.ts';
import { titleOf } from '../../../markdown/body/sections.ts';
import { findFences } from '../../../markdown/frontmatter/fences.ts';
import { chapterNumber } from '../../../quiz/bank/fields.ts';
import type { Topic } from '../../deck.ts';
import type { Source } from '../../format.ts';
import { requiredText, stemOf } from '../../source-files.ts';
import type { Assets } from './items.ts';

const NO_CHAPTER = 'Other questions';

/** A topic for each wiki page, and for each chapter that is named but has none. */
export class Chapters {
  readonly #numbers = new Map<Topic, number>();
  readonly #byKey = new Map<string | number, Topic>();
  readonly #titles = new Set<string>();

  constructor(pages: readonly Page[]) {
    for (const { name, title, prose } of pages) {
      const number =
        chapterNumber(name) ?? (/^(?:第|ch(?:apter)?)\s*\d/i.test(title) ? chapterNumber(title) : undefined);
      this.#add(name, title, number).prose = prose;
    }
  }

  /** By chapter number, and then those without one. */
  get topics(): Topic[] {
    return [...this.#numbers].sort(([, a], [, b]) => a - b).map(([topic]) => topic);
  }

  /** Matches a chapter by its name first and then by its number, as a bank does. */
  of(chapter: string = NO_CHAPTER): Topic {
    const number = chapterNumber(chapter);
    const known = this.#byKey.get(nameKey(chapter)) ?? (number === undefined ? undefined : this.#byKey.get(number));
    if (known !== undefined) return known;
    const title = /^[\d.]+$/.test(chapter) ? `Chapter ${number}` : chapter.replaceAll('_', ' ');
    return this.#add(chapter === NO_CHAPTER || title.startsWith('Chapter ') ? undefined : chapter, title, number);
  }

  #add(name: string | undefined, title: string, number: number | undefined): Topic {
    // Topics with one path would become one node.
    const own = this.#titles.has(nameKey(title)) ? `${title} (${name ?? number})` : title;
    this.#titles.add(nameKey(own));
    const topic: Topic = { path: [own], name, cards: [], items: [] };
    if (number !== undefined) topic.properties = { chapter: number };
    this.#numbers.set(topic, number ?? Number.MAX_SAFE_INTEGER);
    for (const key of [nameKey(name ?? title), nameKey(title), number]) {
      if (key !== undefined && !this.#byKey.has(key)) this.#byKey.set(key, topic);
    }
    return topic;
  }
}

interface Page {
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
    if (bodyStart > 0) skipped.push({ where: `${file} line 1`, why: 'a topic has frontmatter of its own' });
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
    const page = [joinPath(dirname(from), link.target), link.target].find((place) => pages.includes(place));
    const words = /^\[([^[\]|]+)\]\(/.exec(written)?.[1];
    return page === undefined || words === undefined ? null : wikilink(text, link, stemOf(page), words);
  });
}
