import { htmlToMarkdown } from '../import/html/html.ts';
import { decodeForeign } from '../markdown/encoding.ts';
import {
  type Block,
  type Document,
  type DocumentFormat,
  paged,
  refuseTooMuchText,
  TOO_MUCH_TEXT,
  Unreadable,
} from './document.ts';
import { MOST_ELEMENTS } from './pruned-tree.ts';

export const html: DocumentFormat = { extensions: ['.html', '.htm', '.xhtml'], read: readHtml };

/** Any file that no other format claims. */
export const plainText: DocumentFormat = { extensions: [], read: readText };

const HEADING = /^(?:#{1,3} +(.+)|\\(?:chapter|section)\*?\{(.+)\})/;
const FIGURE = /!\[|<img\b|\\includegraphics|```mermaid/;

function decoded(bytes: Uint8Array): string {
  const { text } = decodeForeign(bytes);
  if (!text.includes('\0')) return text.replace(/\r\n?/g, '\n');
  throw new Unreadable('is not a PDF, PPTX, DOCX, HTML or text file. Save a copy as a PDF, or as text in UTF-8');
}

/** Text that was taken from a PDF has a form feed after each page. */
function readText(bytes: Uint8Array): Document {
  const whole = decoded(bytes);
  refuseTooMuchText(whole.length);
  const sheets = whole.replace(/\f\s*$/, '').split('\f');
  let isCode = false;
  const blocks = sheets.flatMap((sheet, number) =>
    sheet.split(/\n\s*\n|\n(?=#{1,3} )/).map((text, place): Block => {
      const [, markdown, tex] = (!isCode && HEADING.exec(text)) || [];
      if ((text.match(/^ {0,3}(?:```|~~~)/gm)?.length ?? 0) % 2 === 1) isCode = !isCode;
      return {
        text: text.trimEnd(),
        heading: markdown ?? tex,
        figure: FIGURE.test(text),
        breaks: number > 0 && place === 0,
      };
    }),
  );
  return paged(blocks, sheets.length > 1);
}

function readHtml(bytes: Uint8Array): Document {
  // An exported notebook holds its pictures, and a script may hold what looks like a heading.
  const page = decoded(bytes).replace(/data:[\w/+-]+;base64,[\w+/=\s]+|<(script|style)\b.*?(?:<\/\1>|$)/gis, '');
  refuseTooMuchText(page.length);
  const blocks = page.split(/(?=<h[1-3]\b)/i).map((section): Block => {
    if ((section.match(/<[a-z]/gi)?.length ?? 0) > MOST_ELEMENTS) throw new Unreadable(TOO_MUCH_TEXT);
    const text = htmlToMarkdown(section).markdown;
    const heading = /^<h[1-3]\b/i.test(section) ? text.split('\n', 1)[0]?.replaceAll('**', '') : undefined;
    return { text, heading, figure: /<(?:img|svg|canvas)\b/i.test(section) };
  });
  return paged(blocks, false);
}
