import type { Card } from '../../core/model/card.ts';
import { cardsOf, endOfCard } from '../cards/cards.ts';
import { cardReaderOf } from '../cards/readers.ts';
import { clozeText, type WrittenCard } from '../cards/sides.ts';
import { type CardSyntax, isDeckTag } from '../cards/syntax.ts';
import { itemLeft } from '../cards/whole-note.ts';
import { lineStart, nextLineStart } from '../lines.ts';
import { type Note, type Section, sectionKey, sectionsOf } from './sections.ts';
import { bodyTags } from './tags.ts';

/** The body without what holds answers: its Cards and Terms, and any cards that are read from among its prose. */
export function proseOf(node: Note, syntax: CardSyntax, gaps: 'blank' | 'filled' = 'blank'): string {
  const { text } = node;
  const cuts = answerSections(node).map(({ headingStart, end }) => ({ start: headingStart, end, left: '' }));
  for (const card of cardReaderOf(node.layout).readsProse ? cardsOf(node, syntax).written : []) {
    const left = card.cloze ? clozeProse(card, gaps) : itemLeft(text, card);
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

/** The questions whose answers `proseOf` leaves as gaps. */
export function clozesInProse(node: Note, syntax: CardSyntax): Card[] {
  if (!cardReaderOf(node.layout).readsProse) return [];
  const cuts = answerSections(node);
  return cardsOf(node, syntax)
    .written.filter(({ cloze, start }) => cloze && !cuts.some((cut) => cut.headingStart <= start && start < cut.end))
    .flatMap(({ cards }) => cards);
}

/** For a reader: a line of nothing but deck tags, such as `#flashcards/biology`, only marks where cards stood. */
export function withoutDeckTags(prose: string, syntax: CardSyntax): string {
  const isTag = (word: string): boolean => word.startsWith('#') && isDeckTag(word.slice(1), syntax);
  let kept = '';
  let from = 0;
  for (const { at } of bodyTags(prose, 0)) {
    const [start, end] = [lineStart(prose, at), nextLineStart(prose, at)];
    if (start < from || !prose.slice(start, end).trim().split(/\s+/).every(isTag)) continue;
    kept += prose.slice(from, start);
    from = end;
  }
  return (kept + prose.slice(from)).trim();
}

function answerSections(node: Note): Section[] {
  return sectionsOf(node).filter(({ name }) => ['cards', 'terms'].includes(sectionKey(name)));
}

/** A cloze is often the note's own prose, so its text stays, with each answer or `[...]` in its place. */
function clozeProse({ group: { rows } }: WrittenCard, gaps: 'blank' | 'filled'): string {
  const { text, deletions } = clozeText(rows);
  const indent = /^[ \t]*/.exec(rows[0]?.text ?? '')?.[0] ?? '';
  const shown = deletions.map(
    ({ start, answer }, at) => text.slice(deletions[at - 1]?.end ?? 0, start) + (gaps === 'filled' ? answer : '[...]'),
  );
  return indent + shown.join('') + text.slice(deletions.at(-1)?.end);
}
