export interface Page {
  text: string;
  /** Whether it has a picture or a drawing, which the text leaves out. */
  figure: boolean;
  /** The printed page number, such as "iv", if it differs from the page's position. */
  label?: string;
  /** Some of its text is missing or wrong, as a font does not say which characters it draws. */
  garbled?: true;
}

export interface OutlineEntry {
  page: number;
  title: string;
}

/** A course file as text. Its pages count from 1. */
export interface Document {
  pages: Page[];
  outline: OutlineEntry[];
}

export interface DocumentFormat {
  extensions: readonly string[];
  /** Throws `Unreadable`, or anything else if the file is damaged. */
  read(bytes: Uint8Array): Document | Promise<Document>;
  /** Only for a format with fixed pages, such as PDF. A Word file's pages depend on the program that shows it. */
  countPages?(bytes: Uint8Array): number | Promise<number>;
}

/** The error's message completes a sentence that begins with the file's path. */
export class Unreadable extends Error {}

const MOST_PAGES = 3000;

export function refuseTooLong(pages: number): void {
  if (pages > MOST_PAGES)
    throw new Unreadable(`has over ${MOST_PAGES} pages. Split it, and keep the parts that you need`);
}

/** Twice what 3,000 printed pages hold. */
const MOST_CHARACTERS = 20_000_000;

export const TOO_MUCH_TEXT = 'holds too much text. Split it, and keep the parts that you need';

export function refuseTooMuchText(characters: number): void {
  if (characters > MOST_CHARACTERS) throw new Unreadable(TOO_MUCH_TEXT);
}

/** A paragraph of a file whose text flows on without pages. */
export interface Block {
  text: string;
  heading?: string;
  figure?: boolean;
  /** The file says that a page begins here. */
  breaks?: boolean;
}

/** Characters: about a printed page. */
const PAGE_LENGTH = 3000;

/** Cuts at the file's own page breaks, or else after about a printed page, preferably before a heading. */
export function paged(blocks: readonly Block[], breaksAreKnown: boolean, between = '\n\n'): Document {
  let page: Page = { text: '', figure: false };
  const document: Document = { pages: [page], outline: [] };
  for (const { text, heading, figure, breaks } of breaksAreKnown ? blocks : blocks.flatMap(cutToLength)) {
    const { length } = page.text;
    const isFull = length > 0 && (length + text.length > PAGE_LENGTH || (heading && length > PAGE_LENGTH / 2));
    if (breaks || (isFull && !breaksAreKnown)) {
      page = { text: '', figure: false };
      document.pages.push(page);
    }
    if (text !== '') page.text += page.text === '' ? text : between + text;
    page.figure ||= figure === true;
    if (heading) document.outline.push({ page: document.pages.length, title: heading });
  }
  return document;
}

const PIECE = new RegExp(`[^]{1,${PAGE_LENGTH}}(?:\\n|$)|[^]{1,${PAGE_LENGTH}} |[^]{1,${PAGE_LENGTH}}`, 'gu');

function cutToLength(block: Block): Block[] {
  if (block.text.length <= PAGE_LENGTH) return [block];
  return (block.text.match(PIECE) ?? []).map((text, place) => ({ ...(place === 0 && block), text: text.trimEnd() }));
}
