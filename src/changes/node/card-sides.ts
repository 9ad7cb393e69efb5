import type { Row } from '../../markdown/cards/row.ts';
import type { WrittenCard } from '../../markdown/cards/sides.ts';
import { sliceOf, splicesFor, traceRows } from '../../markdown/cards/traced.ts';
import { type Splice, spliced } from '../../markdown/frontmatter/write-value.ts';
import { lineEnd, lineStart, nextLineStart } from '../../markdown/lines.ts';
import { type CardInNote, firstRewriting, outdentBelow, readsAs, wouldNotReadBack } from './card-note.ts';
import type { Sides } from './cards.ts';

/** The card with other sides, given in the order in which they are written. */
export function withSides(located: CardInNote, sides: Sides): CardInNote {
  const { note, written } = located;
  const spellings = endingsOf(sides.back).flatMap((back) =>
    written.group.form === 'inline' ? fromOneLine(located, { ...sides, back }) : inLines(located, { ...sides, back }),
  );
  const isMeant = ({ cloze, cards }: WrittenCard): boolean =>
    cloze === null &&
    cards.length === written.cards.length &&
    cards.slice(0, 1).every(({ front, back }) => readsAs(front, sides.front) && readsAs(back, sides.back));
  const texts = spellings.map((splices) => spliced(note.text, splices));
  const rewritten = firstRewriting(located, texts, isMeant);
  if (rewritten === null) throw wouldNotReadBack(located, HOW_TO_MEND);
  return rewritten;
}

/** A block id or comment on the line of a closing fence or `$$` would keep the block from closing. */
export function endingsOf(text: string): string[] {
  return [text, `${text}\n`];
}

export const HOW_TO_MEND = 'Put any card separator in backticks.';

function inLines({ note, written }: CardInNote, { front, back }: Sides): Splice[][] {
  const { rows } = written.group;
  const middle = rows.findIndex(({ kind }) => kind === 'separator');
  const [old] = written.cards;
  const side = (own: readonly Row[], read: string | undefined, wanted: string): Splice[] => {
    if (read === wanted) return [];
    const traced = traceRows(note.text, own);
    const lead = traced.text.slice(0, traced.text.length - traced.text.trimStart().length);
    // Reading takes away the indentation that all the lines share.
    const isShared = !lead.includes('\n') && traced.text.split('\n').every((line) => !line || line.startsWith(lead));
    const indented = isShared ? wanted.replace(/\n(?=.)/g, `\n${lead}`) : wanted;
    return splicesFor(note.text, sliceOf(traced, lead.length, traced.text.trimEnd().length), indented);
  };
  return [[...side(rows.slice(0, middle), old?.front, front), ...side(rows.slice(middle + 1), old?.back, back)]];
}

/** Spellings to try for a one-line card: as it is, with spaces around the separator, and as a card of several lines. */
function fromOneLine({ note, written }: CardInNote, { front, back }: Sides): Splice[][] {
  const { text, syntax } = note;
  const [row] = written.group.rows;
  const [old] = written.cards;
  if (!row || !old) return [];
  const traced = traceRows(text, [row]);
  const frontEnd = row.text.slice(0, row.split).trimEnd().length;
  const frontStart = frontEnd - old.front.length;
  const backStart = row.text.trimEnd().length - old.back.length;
  const change = (start: number, end: number, wanted: string): Splice[] =>
    splicesFor(text, sliceOf(traced, start, end), wanted);
  const joinedBy = (separator: string): Splice[] => [
    ...change(frontStart, frontEnd, front),
    ...change(frontEnd, backStart, separator),
    ...change(backStart, backStart + old.back.length, back),
  ];
  const separator = row.text.slice(frontEnd, backStart);
  const eol = lineEnd(text);
  const { start, end } = written;
  const above = text.slice(lineStart(text, text.slice(0, start).trimEnd().length), start);
  const touchesAbove = !above.startsWith('## ') && nextLineStart(above, 0) === above.length;
  const below = nextLineStart(text, end);
  const touchesBelow = text.slice(below, nextLineStart(text, below)).trim() !== '';
  const inLinesOfItsOwn = [
    { start, end: start, text: touchesAbove ? eol : '' },
    ...change(0, frontStart, ''),
    ...joinedBy(`\n${row.bothWays ? syntax.multilineBothWays : syntax.multiline}\n`),
    { start: end, end, text: (syntax.endMarker && eol + syntax.endMarker) + (touchesBelow ? eol : '') },
  ];
  return [
    joinedBy(separator),
    joinedBy(` ${separator.trim()} `),
    inLinesOfItsOwn,
    [...inLinesOfItsOwn, ...outdentBelow({ note, written })],
  ];
}
