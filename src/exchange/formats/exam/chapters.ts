import { nameKey } from '../../../core/natural-order.ts';
import { chapterNumber } from '../../../quiz/bank/fields.ts';
import type { Topic } from '../../haul.ts';
import type { Page } from './wiki.ts';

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

  /** As in a bank, the same words win over the same number. */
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
