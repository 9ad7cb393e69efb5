import { LstackError } from '../../core/errors.ts';
import type { Card } from '../../core/model/card.ts';
import { type Note, sectionsOf } from '../../markdown/body/sections.ts';
import { cardsOf, type NodeCards } from '../../markdown/cards/cards.ts';
import type { WrittenCard } from '../../markdown/cards/sides.ts';
import type { CardSyntax } from '../../markdown/cards/syntax.ts';
import type { Splice } from '../../markdown/frontmatter/write-value.ts';
import { nextLineStart } from '../../markdown/lines.ts';

/** A node's text, with the cards that are read from it. */
export interface CardNote extends Note, NodeCards {
  path: string;
  syntax: CardSyntax;
}

/** A note, and one of its written cards. */
export interface CardInNote {
  note: CardNote;
  written: WrittenCard;
}

export function readCardNote({ path, text, bodyStart, layout }: Note & { path: string }, syntax: CardSyntax): CardNote {
  return { path, text, bodyStart, layout, syntax, ...cardsOf({ text, bodyStart, layout }, syntax) };
}

/** The first of the texts in which the card reads as meant, and all else as before. Null when there is none. */
export function firstRewriting(
  { note, written }: CardInNote,
  texts: readonly string[],
  isMeant: (rewritten: WrittenCard) => boolean,
): CardInNote | null {
  const place = note.written.indexOf(written);
  for (const text of texts) {
    const after = readCardNote({ ...note, text }, note.syntax);
    const rewritten = after.written[place];
    if (!rewritten || !isMeant(rewritten) || attachedTo(rewritten) !== attachedTo(written)) continue;
    if (faultsIn(after, rewritten) > faultsIn(note, written) || !keepsTheRest(note, written, after, rewritten))
      continue;
    const twin = after.written.find((other) => other !== rewritten && other.hash === rewritten.hash);
    if (twin && rewritten.hash !== written.hash) {
      const repeated = note.written[after.written.indexOf(twin)]?.line;
      const way = 'Word it differently, or delete one of the two.';
      throw new LstackError('refused', `The card would be the same as that at ${note.path}:${repeated}. ${way}`);
    }
    return { note: after, written: rewritten };
  }
  return null;
}

/** Whether the other cards and the sections read the same. */
export function keepsTheRest(
  before: CardNote,
  old: WrittenCard | undefined,
  after: CardNote,
  next?: WrittenCard,
): boolean {
  const restOf = (note: CardNote, card: WrittenCard | undefined): string =>
    JSON.stringify([
      sectionsOf(note).map(({ name }) => name),
      note.written.filter((other) => other !== card).map((other) => [attachedTo(other), other.cards.map(sidesOf)]),
    ]);
  return restOf(before, old) === restOf(after, next);
}

/** When a list item is removed, the items nested in it would be read as code. These edits move them out to its level. */
export function outdentBelow({ note: { text }, written }: CardInNote): Splice[] {
  let start = nextLineStart(text, written.end);
  const indent = /^[ \t]*/.exec(text.slice(start, nextLineStart(text, start)))?.[0] ?? '';
  const splices: Splice[] = [];
  for (; indent !== '' && text.startsWith(indent, start); start = nextLineStart(text, start)) {
    splices.push({ start, end: start + indent.length, text: '' });
  }
  return splices;
}

/** Reading drops the spaces at the ends of lines. */
export function readsAs(read: string, meant: string): boolean {
  const trimmed = (text: string): string[] => text.split('\n').map((line) => line.trimEnd());
  return trimmed(read).join('\n') === trimmed(meant).join('\n');
}

export function wouldNotReadBack({ note, written }: CardInNote, way: string): LstackError {
  return new LstackError('refused', `The card at ${note.path}:${written.line} would not read back as meant. ${way}`);
}

function faultsIn({ problems }: CardNote, card: WrittenCard): number {
  return problems.filter(({ rule, line }) => rule === 'broken-card' && card.line <= line && line <= card.lastLine)
    .length;
}

function attachedTo({ blockId, schedule, cards, group }: WrittenCard): string {
  return JSON.stringify([blockId, schedule, cards[0]?.extra, group.rows.flatMap(({ tags }) => tags?.trim() ?? [])]);
}

function sidesOf({ front, back }: Card): string[] {
  return [front, back];
}
