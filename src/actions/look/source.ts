import * as z from 'zod/mini';
import { counted } from '../../core/counted.ts';
import { LstackError } from '../../core/errors.ts';
import { citationReader } from '../../core/model/citation.ts';
import type { Document, OutlineEntry, Page } from '../../documents/document.ts';
import { type SourceHit, searchDocuments } from '../../documents/search.ts';
import { findSource, listSources, readSource } from '../../vault/read/sources.ts';
import { REPLY_LENGTH } from '../../vault/read/study-material.ts';
import type { Store } from '../../vault/store.ts';
import { action } from '../action.ts';

const HITS = 10;
const OUTLINE_ENTRIES = 150;
const TITLE_LENGTH = 80;

export interface SourcePages {
  path: string;
  total_pages: number;
  pages: (Page & { page: number })[];
  /** What is left of the pages asked for, as `pages` takes it. */
  next_pages: string | null;
  /** Given when no pages were asked for and the file does not fit in one reply. */
  outline?: OutlineEntry[];
}

export interface LeftOut {
  path: string;
  message: string;
}

export const source = action(
  z.strictObject({
    path: z.string().check(z.minLength(1), z.describe('A file in sources/.')),
    pages: z
      .optional(z.union([z.string(), z.int()]))
      .check(z.describe('Such as 7, 3-5, 12- or 1,4-6. A slide is a page.')),
  }),
  async ({ store }, input): Promise<SourcePages> => {
    const path = findSource(store, input.path);
    const document = await readSource(store, path);
    const total_pages = document.pages.length;
    const wanted = pagesIn(`${input.pages ?? '1-'}`, total_pages, path);
    const pages: SourcePages['pages'] = [];
    let length = 0;
    for (const page of wanted) {
      const own = document.pages[page - 1] ?? { text: '', figure: false };
      length += own.text.length;
      if (pages.length > 0 && length > REPLY_LENGTH) break;
      pages.push({ page, ...own });
    }
    const next_pages = asRuns(wanted.slice(pages.length)) || null;
    const hasOutline = next_pages !== null && input.pages === undefined;
    return { path, total_pages, pages, next_pages, ...(hasOutline && { outline: outlineOf(document) }) };
  },
);

export const sourceSearch = action(
  z.strictObject({
    search: z
      .string()
      .check(z.trim(), z.minLength(1, 'give some words.'), z.describe('Words, or a "phrase" in quotes.')),
    path: z.optional(z.string()).check(z.describe('Only this file. Default: all of sources/.')),
    limit: z.optional(z.int().check(z.gte(1))).check(z.describe(`Default: ${HITS}.`)),
  }),
  async ({ store }, { search, path, limit = HITS }): Promise<{ hits: SourceHit[]; unreadable: LeftOut[] }> => {
    const { documents, unreadable } = await readAll(
      store,
      path === undefined ? listSources(store) : [findSource(store, path)],
    );
    for (const [path, document] of documents) {
      const pages = garbledIn(document);
      const message = `${path} has text that cannot be read or searched, on p. ${pages}. Look at the file itself there.`;
      if (pages !== '') unreadable.push({ path, message });
    }
    return { hits: searchDocuments(documents, search, limit), unreadable };
  },
);

export const sourceList = action(z.strictObject({}), async ({ store }) => {
  const { documents, unreadable } = await readAll(store, listSources(store));
  const files = [...documents].map(([path, { pages }]) => ({
    path,
    total_pages: pages.length,
    with_figures: asRuns(pages.flatMap(({ figure }, place) => (figure ? place + 1 : []))),
    without_text: asRuns(pages.flatMap(({ text }, place) => (text.trim() === '' ? place + 1 : []))),
    garbled: garbledIn({ pages }),
  }));
  return { files, unreadable };
});

function garbledIn({ pages }: Pick<Document, 'pages'>): string {
  return asRuns(pages.flatMap(({ garbled }, place) => (garbled ? place + 1 : [])));
}

async function readAll(
  store: Store,
  paths: string[],
): Promise<{ documents: Map<string, Document>; unreadable: LeftOut[] }> {
  const documents = new Map<string, Document>();
  const unreadable: LeftOut[] = [];
  for (const path of paths) {
    try {
      documents.set(path, await readSource(store, path));
    } catch (error) {
      if (!(error instanceof LstackError)) throw error;
      unreadable.push({ path, message: error.message });
    }
  }
  return { documents, unreadable };
}

/** The page numbers in a text such as `1,4-6` or `12-`, sorted. A range that goes past the last page stops there. */
function pagesIn(written: string, total: number, path: string): number[] {
  const pages = written.split(',').flatMap((run) => {
    const [, from, dash, to] = /^(\d+) ?([-–]?) ?(\d*)$/.exec(run.trim()) ?? [];
    const [first, last] = [Number(from), dash ? Number(to || Infinity) : Number(from)];
    if (!(first >= 1 && last >= first) || (!dash && to)) {
      throw new LstackError('usage', `"${written}" names no pages. Write them as 7, 3-5, 12- or 1,4-6.`);
    }
    if (first > total)
      throw new LstackError('not_found', `${path} has ${counted(total, 'page')}, so no page ${first}.`);
    return Array.from({ length: Math.min(last, total) - first + 1 }, (_, step) => first + step);
  });
  return [...new Set(pages)].sort((a, b) => a - b);
}

/** Writes sorted page numbers as ranges: [1, 4, 5, 6] becomes `1,4-6`. */
function asRuns(pages: readonly number[]): string {
  const written = pages.map((page, place) => {
    if (pages[place - 1] !== page - 1) return `,${page}`;
    return pages[place + 1] === page + 1 ? '' : `-${page}`;
  });
  return written.join('').slice(1);
}

/** The outline, thinned evenly to at most `OUTLINE_ENTRIES`, so that it reaches the end of any book. */
function outlineOf({ outline }: Document): OutlineEntry[] {
  const step = Math.ceil(outline.length / OUTLINE_ENTRIES);
  return outline
    .filter((_, place) => place % step === 0)
    .map(({ page, title }) => ({ page, title: title.slice(0, TITLE_LENGTH) }));
}

/** The file and first page of each citation. Null for a citation that names no file, or several. */
export const citedSources = action(z.strictObject({ citations: z.array(z.string()) }), ({ store }, { citations }) => {
  const read = citationReader(citations.length === 0 ? [] : listSources(store));
  return citations
    .map(read)
    .map(({ paths: [path, rival], pages: [page = 1] }) => (path && !rival ? { path, page } : null));
});
