import { cardsOf, endOfCard } from '../cards/cards.ts';
import { cardReaderOf } from '../cards/readers.ts';
import { clozeText, type WrittenCard } from '../cards/sides.ts';
import type { CardSyntax } from '../cards/syntax.ts';
import { itemLeft } from '../cards/whole-note.ts';
import { nextLineStart } from '../lines.ts';
import { type Note, sectionKey, sectionsOf } from './sections.ts';

/** The body without what holds answers: its Cards and Terms, and any cards that are read from among its prose. */
export function proseOf(node: Note, syntax: CardSyntax): string {
  const { text } = node;
  const cuts = sectionsOf(node)
    .filter(({ name }) => ['cards', 'terms'].includes(sectionKey(name)))
    .map(({ headingStart, end }) => ({ start: headingStart, end, left: '' }));
  for (const card of cardReaderOf(node.layout).readsProse ? cardsOf(node, syntax).written : []) {
    const left = card.cloze ? withGaps(card) : itemLeft(text, card);
    const end = left === '' ? nextLineStart(text, endOfCard(text, card, syntax)) : card.end;
    // A card inside `%%` marks can share its line with a mark, which must stay.
    cuts.push({ start: card.start, end: text.slice(card.end, end).includes('%%') ? card.end : end, left });
  }
  let prose = '';
  let at = node.bodyStart;
  for (const { start, end, left } of cuts.sort((a, b) => a.start - b.start)) {
    if (start >= at) prose += text.slice(at, start) + left;
    at = Math.max(at, end);
  }
  return (prose + text.slice(at)).replace(/\r\n?/g, '\n').trim();
}

/** A cloze is often the note's own prose, so its text stays, with `[...]` for each answer. */
function withGaps({ group: { rows } }: WrittenCard): string {
  const { text, deletions } = clozeText(rows);
  const indent = /^[ \t]*/.exec(rows[0]?.text ?? '')?.[0] ?? '';
  const shown = deletions.map(({ start }, at) => text.slice(deletions[at - 1]?.end ?? 0, start));
  return indent + [...shown, text.slice(deletions.at(-1)?.end)].join('[...]');
}
