import { type Body, bodyOf, headingsOf } from '../body/sections.ts';
import { nextLineStart } from '../lines.ts';
import { groupsOf } from './groups.ts';
import { type ParsedCards, parseCards } from './parse.ts';
import type { Row } from './row.ts';
import { type WrittenCard, writtenCard } from './sides.ts';
import type { CardSyntax } from './syntax.ts';

/** Card warnings that matter under a Cards heading, but are false alarms in ordinary prose. */
const HARMLESS_IN_PROSE =
  /hides nothing here|a blank line cuts|not this vault's card separator|schedule comment|takes ".*" in .* for a cloze/;
const LIST_ITEM = /^([ \t]*)(?:[-+*]|\d+[.)])[ \t]/;

/** The cards of a note that has them among its prose, as the Spaced Repetition plugin allows. */
export function parseWholeNote(note: Body, syntax: CardSyntax): ParsedCards {
  const starts = new Set(headingsOf(note.text, note.bodyStart).map(({ start }) => start));
  const parsed = parseCards(note.text, bodyOf(note), syntax, true);
  const written = parsed.written.flatMap((card) => cutAtHeadings(card, starts, syntax));
  const separators = new Set(written.map(({ group }) => group.rows.find(({ kind }) => kind === 'separator')?.line));
  const problems = parsed.problems.filter(
    ({ rule, line, message }) => rule !== 'broken-card' || !(separators.has(line) || HARMLESS_IN_PROSE.test(message)),
  );
  return { written, problems, packed: parsed.packed };
}

/**
 * A heading that only touches a card ends the card and stays in the note. A heading is part of the card if it is the
 * question, or stands in an answer that opens with a heading or runs to an end marker.
 */
function cutAtHeadings(card: WrittenCard, starts: ReadonlySet<number>, syntax: CardSyntax): WrittenCard[] {
  const { form, rows } = card.group;
  const isHeading = (row: Row | undefined): boolean => row?.kind === 'text' && row.text !== '' && starts.has(row.start);
  const turn = rows.findIndex(({ kind }) => kind === (form === 'cloze' ? 'cloze' : 'separator'));
  const keepsHeadings = syntax.endMarker !== '' || (form === 'multiline' && isHeading(rows[turn + 1]));
  const parts: Row[][] = [[]];
  for (const [at, row] of rows.entries()) {
    if (!isHeading(row) || (at > turn && keepsHeadings)) parts.at(-1)?.push(row);
    else parts.push(rows[at + 1]?.kind === 'separator' ? [row] : []);
  }
  if (parts.length === 1) return [card];
  return parts.flatMap(groupsOf).flatMap((group) => writtenCard(group, syntax, []) ?? []);
}

/**
 * What stays of a list item when its card is cut out. With items nested in it, its question stays, or the nested items
 * would turn into indented code.
 */
export function itemLeft(text: string, { group, start, end }: WrittenCard): string {
  const [row] = group.rows;
  const indent = LIST_ITEM.exec(text.slice(start, end))?.[1];
  if (group.form !== 'inline' || row === undefined || indent === undefined) return '';
  const next = nextLineStart(text, end);
  const below = text.slice(next, nextLineStart(text, next));
  return below.search(/\S/) > indent.length ? row.text.slice(0, row.split).trimEnd() : '';
}
