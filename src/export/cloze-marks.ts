import type { ClozeBlank, ClozePiece } from '../core/model/card.ts';
import { hasMasks } from '../markdown/cards/occlusion.ts';

/** What would open, divide or close a deletion. Anki has no escape but the HTML entity. */
const IN_TEXT = /\{(?=\{c\d)|(?<=\{)\{(?=c\d)/g;
const IN_BLANK = /\{(?=\{c\d)|:(?=:|$)|^:/g;
const WOULD_CLOSE = /\}(?:\}|$)/;

const entity = (character: string): string => `&#${character.charCodeAt(0)};`;

export function withoutClozeMarks(text: string): string {
  return text.replace(IN_TEXT, entity);
}

/** In Anki's notation. */
export function clozeMark({ number, answer, hint }: ClozeBlank): string {
  const parts = hint === undefined ? [answer] : [answer, hint];
  return `{{c${number}::${parts.map((part) => inBlank(part)).join('::')}}}`;
}

/** If one brace needs escaping, all are escaped, so that a parser that counts braces still finds the end. */
function inBlank(text: string): string {
  return (WOULD_CLOSE.test(text) ? text.replace(/[{}]/g, entity) : text).replace(IN_BLANK, entity);
}

/** A cloze whose pieces are Markdown, for a spreadsheet's cell. */
export function clozeCell(pieces: readonly ClozePiece[]): string {
  const kept = (text: string): string => text.replace(/&(?=#(?:38|58|123|125);)/g, entity);
  const written = pieces.map((piece) => {
    if (typeof piece === 'string') return withoutClozeMarks(kept(piece));
    return clozeMark({
      ...piece,
      answer: kept(piece.answer),
      ...(piece.hint !== undefined && { hint: kept(piece.hint) }),
    });
  });
  return written.join('');
}

/** The inverse of `clozeCell`. Null if the cell has no deletion and no masks. */
export function piecesOfCell(cell: string): ClozePiece[] | null {
  const plain = (text: string): string =>
    text.replace(/&#(38|58|123|125);/g, (_, code: string) => String.fromCharCode(Number(code)));
  const pieces: ClozePiece[] = [];
  let from = 0;
  for (const match of cell.matchAll(/\{\{c(\d{1,3})::((?:(?!\{\{c\d).)+?)\}\}(?!\})/gs)) {
    const [answer = '', ...hint] = (match[2] ?? '').split('::');
    const blank = { number: Number(match[1]), answer: plain(answer) };
    pieces.push(
      plain(cell.slice(from, match.index)),
      hint.length > 0 ? { ...blank, hint: plain(hint.join('::')) } : blank,
    );
    from = match.index + match[0].length;
  }
  return from === 0 && !hasMasks(cell) ? null : [...pieces, plain(cell.slice(from))].filter((piece) => piece !== '');
}
