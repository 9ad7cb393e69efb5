import { type Body, type Section, sectionKey } from '../body/sections.ts';
import { SCHEDULE_COMMENT } from '../body/tags.ts';
import { isLikeAField } from './prose-rows.ts';
import type { WrittenCard } from './sides.ts';
import type { CardSyntax } from './syntax.ts';
import { parseWholeNote } from './whole-note.ts';

const ASKED = ['cards', 'terms'];
/** Code that lacks its backticks: `std::move`, `Vec::new()`, `a::b::c`. */
const SCOPED_NAME = /\bstd::|\w::\w+(?:\(\)|<\w|::\w)/;

/** What is plainly a card, but stands outside the Cards and Terms sections. */
export function strayCards(note: Body, syntax: CardSyntax, sections: readonly Section[]): WrittenCard[] {
  const asked = sections.filter(({ name }) => ASKED.includes(sectionKey(name)));
  const starts = [note.bodyStart, ...asked.map(({ end }) => end)];
  if (!starts.some((start, at) => mayHoldCard(note.text.slice(start, asked[at]?.headingStart), syntax))) return [];
  return parseWholeNote(note, syntax).written.filter(
    (card) =>
      isPlainlyCard(card) && !asked.some(({ headingStart, end }) => headingStart < card.end && card.start < end),
  );
}

/** Spares nearly every note a second parse. */
function mayHoldCard(text: string, { inline, inlineBothWays, multiline, multilineBothWays }: CardSyntax): boolean {
  const marks = [inline, inlineBothWays, `\n${multiline}`, `\n${multilineBothWays}`, SCHEDULE_COMMENT];
  return marks.some((mark) => text.includes(mark));
}

function isPlainlyCard({ schedule, group: { form, rows } }: WrittenCard): boolean {
  if (schedule !== null || form === 'multiline') return true;
  return form === 'inline' && !rows.some((row) => isLikeAField(row) || SCOPED_NAME.test(row.mask));
}
