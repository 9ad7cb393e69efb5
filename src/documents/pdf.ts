import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { platform } from '../core/platform.ts';
import {
  type Document,
  type DocumentFormat,
  type OutlineEntry,
  type Page,
  refuseTooLong,
  Unreadable,
} from './document.ts';
import { hasUnreadText } from './pdf-fonts.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Operators = Awaited<ReturnType<Awaited<ReturnType<Pdf['getPage']>>['getOperatorList']>>;

export const pdf: DocumentFormat = {
  extensions: ['.pdf'],
  read: (bytes) => withPdf(bytes, read),
  countPages: (bytes) => withPdf(bytes, async ({ numPages }) => numPages),
};

/** Node 20 lacks this method. Without it, PDF.js silently gives up on a page's drawing at the first new font. */
function transferToFixedLength(this: ArrayBuffer, length = this.byteLength): ArrayBuffer {
  const bytes = new Uint8Array(length);
  bytes.set(new Uint8Array(this).subarray(0, length));
  return bytes.buffer;
}

async function withPdf<T>(bytes: Uint8Array, use: (pdf: Pdf) => Promise<T>): Promise<T> {
  if (!Reflect.has(ArrayBuffer.prototype, 'transferToFixedLength')) {
    Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
      value: transferToFixedLength,
      writable: true,
      configurable: true,
    });
  }
  const maps: Promise<Uint8Array | null>[] = [];
  class CharacterMaps {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      if (kind === 'cMapUrl') maps.push(platform.characterMap(filename));
      const map = kind === 'cMapUrl' && (await maps.at(-1));
      if (!map) throw new Error(`There is no ${filename}.`);
      return map;
    }
  }
  const options = {
    verbosity: 0,
    // No picture is decoded, which would take most of the time and the memory.
    maxImageSize: 0,
    useSystemFonts: false,
    disableFontFace: true,
    fontExtraProperties: true,
    BinaryDataFactory: CharacterMaps,
  };
  const opened = await getDocumentProxy(new Uint8Array(bytes), options).catch((error: unknown) => {
    if (!(error instanceof Error) || error.name !== 'PasswordException') throw error;
    throw new Unreadable('is locked with a password. Open it, and save or print a copy without one');
  });
  try {
    const result = await use(opened);
    // PDF.js swallows a failure to load a map, and the fault of a damaged installation would be laid on the file.
    await Promise.all(maps);
    return result;
  } finally {
    await opened.destroy();
  }
}

async function read(opened: Pdf): Promise<Document> {
  refuseTooLong(opened.numPages);
  const labels = await opened.getPageLabels();
  const texts: string[] = [];
  const artwork: Artwork[] = [];
  const garbled: boolean[] = [];
  for (let number = 1; number <= opened.numPages; number++) {
    const page = await opened.getPage(number);
    const { items } = await page.getTextContent();
    const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
    texts.push(
      withAccentsJoined(
        withoutRadicals(text)
          .replace(/[^\P{Cc}\n\t]/gu, '')
          .trim(),
      ),
    );
    const operators = await page.getOperatorList();
    artwork.push(await artworkOf(operators));
    garbled.push(await hasUnreadText(page, operators));
    page.cleanup();
  }
  const figures = figuresAmong(artwork);
  const pages = texts.map((text, place): Page => {
    const label = labels?.[place];
    return {
      text,
      figure: figures[place] === true,
      ...(label && label !== `${place + 1}` && { label }),
      ...(garbled[place] && { garbled: true }),
    };
  });
  const bookmarks = await bookmarksOf(opened);
  return { pages, outline: bookmarks.length > 0 ? bookmarks : firstLines(texts) };
}

/** Many fonts give the radical U+2F47 for 日, which looks the same and which no search would find. */
function withoutRadicals(text: string): string {
  return text.replace(/[\u2f00-\u2fd5]/g, (radical) => radical.normalize('NFKC'));
}

const ACCENTS: Readonly<Record<string, string>> = {
  '´': '\u0301',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  ˇ: '\u030c',
};

/** TeX's older fonts put an accent before its letter, where no search would find the word. */
function withAccentsJoined(text: string): string {
  return text.replace(/([´¨ˆ˜ˇ]) ?([a-zı])/gi, (_, accent: string, letter: string) =>
    `${letter.replace('ı', 'i')}${ACCENTS[accent]}`.normalize('NFC'),
  );
}

interface Artwork {
  /** Where each picture lies that is larger than an icon. */
  pictures: string[];
  /** Lines and curves, less the straight rules of tables and fractions. */
  strokes: number;
}

/** In square points: about a thumbnail. */
const SMALLEST_PICTURE = 70 * 70;
const STROKES_OF_A_DRAWING = 6;
/** In points. */
const THICKEST_RULE = 2;

async function artworkOf({ fnArray, argsArray }: Operators): Promise<Artwork> {
  const { OPS } = await getResolvedPDFJS();
  const artwork: Artwork = { pictures: [], strokes: 0 };
  const scales = [1];
  for (const [place, operator] of fnArray.entries()) {
    const scale = scales.at(-1) ?? 1;
    if (operator === OPS.save) scales.push(scale);
    else if (operator === OPS.restore) scales.pop();
    else if (operator === OPS.transform) {
      const [a = 0, b = 0, c = 0, d = 0]: number[] = argsArray[place];
      const area = scale * Math.abs(a * d - b * c);
      scales.splice(-1, 1, area);
      // A picture that was left out leaves its frame: a transform under which nothing is drawn.
      if (fnArray[place + 1] === OPS.restore && area >= SMALLEST_PICTURE) artwork.pictures.push(`${argsArray[place]}`);
    } else if (operator === OPS.paintFormXObjectBegin) {
      // TeX includes each drawing as a form.
      const [left = 0, bottom = 0, right = 0, top = 0]: number[] = argsArray[place][1] ?? [];
      if (scale * (right - left) * (top - bottom) >= SMALLEST_PICTURE) artwork.pictures.push(`${argsArray[place]}`);
    } else if (operator === OPS.constructPath) {
      const [paint, , bounds] = argsArray[place];
      const [left = 0, bottom = 0, right = 0, top = 0]: number[] = bounds ?? [];
      const thickness = Math.min(right - left, top - bottom) * Math.sqrt(scale);
      if (paint !== OPS.endPath && thickness > THICKEST_RULE) artwork.strokes += 1;
    }
  }
  return artwork;
}

/** Which pages have a figure. Artwork that is on most pages, such as a logo, belongs to the template. */
function figuresAmong(artwork: readonly Artwork[]): boolean[] {
  const hasTemplate = artwork.length > 3;
  const counts = new Map<string, number>();
  for (const place of artwork.flatMap(({ pictures }) => pictures)) counts.set(place, (counts.get(place) ?? 0) + 1);
  const usual = hasTemplate
    ? (artwork.map(({ strokes }) => strokes).sort((a, b) => a - b)[artwork.length >> 2] ?? 0)
    : 0;
  return artwork.map(
    ({ pictures, strokes }) =>
      strokes - usual >= STROKES_OF_A_DRAWING ||
      pictures.some((place) => !hasTemplate || (counts.get(place) ?? 0) <= artwork.length * 0.75),
  );
}

/** The top two levels of bookmarks. */
async function bookmarksOf(opened: Pdf): Promise<OutlineEntry[]> {
  const tops = (await opened.getOutline()) ?? [];
  const entries: OutlineEntry[] = [];
  for (const { title, dest } of tops.flatMap((top): typeof tops => [top, ...top.items])) {
    const [target] = (typeof dest === 'string' ? await opened.getDestination(dest) : dest) ?? [];
    // An excerpt of a book often keeps the bookmarks of pages that it lacks.
    const place = await opened.getPageIndex(target).catch(() => null);
    if (place !== null) entries.push({ page: place + 1, title });
  }
  return entries;
}

/** An outline from each page's first line, which is a slide's title or a book's running chapter head. */
function firstLines(texts: readonly string[]): OutlineEntry[] {
  const titles = texts.map((text) => /^.*\p{L}.*$/mu.exec(text)?.[0].replace(/^\d+ | \d+$/g, '') ?? '');
  return titles.flatMap((title, place) =>
    title === '' || titles.indexOf(title) < place ? [] : { page: place + 1, title },
  );
}
