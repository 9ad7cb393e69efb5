import { getResolvedPDFJS } from 'unpdf';
import type { PDFPageProxy } from 'unpdf/pdfjs';

type Operators = Awaited<ReturnType<PDFPageProxy['getOperatorList']>>;

/** What PDF.js tells of a font under `fontExtraProperties`. A font that failed to load is its error's message. */
type Font = string | { composite?: boolean; toUnicode?: { _map?: (string | undefined)[] } };
type Glyph = number | { originalCharCode: number; unicode: string };

/** One such glyph is usually a bullet or a large bracket. */
const FEWEST_UNMAPPED = 2;
/** Symbol fonts give a few controls and private characters on a page that reads well. */
const SHARE_OF_NONSENSE = 0.25;
const NONSENSE = /[^\P{Cc}\s]|[\p{Co}\uFFFD]/u;

/**
 * Whether the page shows text in a font that does not say which characters it draws. PDF.js gives no sign of that: it
 * leaves the text out, or takes each glyph's number for a character.
 */
export async function hasUnreadText(page: PDFPageProxy, { fnArray, argsArray }: Operators): Promise<boolean> {
  const { OPS } = await getResolvedPDFJS();
  const fonts: Font[] = [{}];
  const count = { all: 0, unmapped: 0, nonsense: 0 };
  for (const [place, operator] of fnArray.entries()) {
    const font = fonts.at(-1) ?? {};
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) fonts.push(font);
    else if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) fonts.pop();
    else if (operator === OPS.setFont) {
      const [id]: [string] = argsArray[place];
      fonts.splice(-1, 1, page.commonObjs.has(id) ? page.commonObjs.get(id) : {});
    } else if (operator === OPS.showText) {
      if (typeof font === 'string') return true;
      const [glyphs]: [Glyph[]] = argsArray[place];
      for (const glyph of glyphs) {
        if (typeof glyph === 'number') continue;
        count.all += 1;
        if (font.composite && !font.toUnicode?._map?.[glyph.originalCharCode]) count.unmapped += 1;
        else if (NONSENSE.test(glyph.unicode)) count.nonsense += 1;
      }
    }
  }
  return count.unmapped >= FEWEST_UNMAPPED || count.unmapped + count.nonsense > count.all * SHARE_OF_NONSENSE;
}
