import { LstackError } from '../../core/errors.ts';
import { endOfCard, unpackCards } from '../../markdown/cards/cards.ts';
import { type Splice, spliced } from '../../markdown/frontmatter/write-value.ts';
import { lineStart, nextLineStart } from '../../markdown/lines.ts';
import { type CardInNote, type CardNote, keepsTheRest, outdentBelow, readCardNote } from './card-note.ts';

/** The note without the card, and without the comments, end marker and quote that belong to it. */
export function withoutCard({ note, written }: CardInNote): CardNote {
  const place = note.written.indexOf(written);
  const outdented = spliced(note.text, outdentBelow({ note, written }));
  // Removing a card from among cards that touch can merge its neighbours, so try the note unpacked as well.
  for (const text of [note.text, outdented, unpackCards(note, note.syntax)]) {
    const from = text === note.text ? note : readCardNote({ ...note, text }, note.syntax);
    const card = from.written[place];
    const after =
      card && readCardNote({ ...note, text: spliced(text, [cutOf({ note: from, written: card })]) }, note.syntax);
    if (after && keepsTheRest(note, written, after)) return after;
  }
  const problem = `Without the card at ${note.path}:${written.line}, the cards around it would read differently`;
  throw new LstackError('refused', `${problem}. Delete it in an editor, or suspend it.`);
}

/** The edit that takes a card out of its note, with one of the blank lines around it. */
export function cutOf({ note: { text, syntax }, written }: CardInNote): Splice {
  const last = endOfCard(text, written, syntax);
  let [start, end] = [lineStart(text, written.start), nextLineStart(text, last)];
  // A card inside `%%` marks can share its line with a mark, which must stay.
  const beside = (text.slice(start, written.start) + text.slice(last, end)).trim();
  if (beside !== '' && beside !== '%%%%') return { start: written.start, end: last, text: '' };
  const above = lineStart(text, Math.max(0, start - (text.endsWith('\r\n', start) ? 2 : 1)));
  const below = nextLineStart(text, end);
  const lineAbove = text.slice(above, start);
  if (end === text.length) {
    if (lineAbove.trim() === '') start = above;
  } else if (text.slice(end, below).trim() === '') {
    const opensSection = lineAbove.startsWith('## ') && !text.startsWith('## ', below);
    if (lineAbove.trim() === '' || opensSection) end = below;
  }
  return { start, end, text: '' };
}
