import { mayMatch, type Query, queryOf, ranked, snippetOf } from '../markdown/body/words.ts';
import type { Document } from './document.ts';

export interface SourceHit {
  path: string;
  page: number;
  snippet: string;
}

/** In characters. */
const SNIPPET_LENGTH = 240;

/** The pages that have every word, best first. If none has, those that have some. */
export function searchDocuments(documents: ReadonlyMap<string, Document>, typed: string, limit: number): SourceHit[] {
  const query = queryOf(typed);
  const pages = [...documents].flatMap(([path, { pages, outline }]) => {
    const titles = new Map(outline.map(({ page, title }) => [page, title]));
    // A word that the typesetter broke over two lines is still one word.
    return pages.map(({ text }, place) => ({
      path,
      page: place + 1,
      title: titles.get(place + 1) ?? '',
      text: text.replace(/(?<=[a-zà-ÿ])-\n(?=[a-zà-ÿ])/g, ''),
    }));
  });
  const best = (among: typeof pages, combine: 'AND' | 'OR'): typeof pages =>
    ranked<'title' | 'text'>(among, { title: 3, text: 1 }, query, combine).flatMap(({ index }) => among[index] ?? []);
  let hits = best(
    pages.filter(({ text }) => mayMatch(text, query)),
    'AND',
  );
  if (hits.length === 0 && query.words.length > 1) {
    const hasSome = (text: string): boolean =>
      query.words.some((word) => mayMatch(text, { words: [word], phrases: [], splitWords: [] }));
    hits = best(
      pages.filter(({ text }) => hasSome(text)),
      'OR',
    );
  }
  return hits.slice(0, limit).map(({ path, page, text }) => ({ path, page, snippet: passageOf(text, query) }));
}

/** A page's lines end mid-sentence, so a passage is the matching line with its neighbours. */
function passageOf(text: string, query: Query): string {
  const lines = text.split('\n');
  const passages = lines.map((_, place) =>
    lines
      .slice(place, place + 3)
      .join(' ')
      .replace(/\s+/g, ' '),
  );
  return snippetOf(passages, query, SNIPPET_LENGTH);
}
