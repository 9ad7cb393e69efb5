import { hashText } from '../../core/hash.ts';
import type { Card } from '../../core/model/card.ts';
import { sideOf } from '../../core/model/card-id.ts';
import type { Problem } from '../../core/model/finding.ts';
import { DEFAULT_LAYOUT } from '../../core/model/layout.ts';
import { type Note, type Section, sectionsOf } from '../body/sections.ts';
import { lineEnd } from '../lines.ts';
import { cardReaderOf } from './readers.ts';
import type { WrittenCard } from './sides.ts';
import type { CardSyntax } from './syntax.ts';
import { addTags } from './tags.ts';
import { warning } from './warnings.ts';

export interface NodeCards {
  /** The cards to ask, with unique ids. Of two cards that are the same, only the first is here. */
  cards: Card[];
  /** Each card as it stands in the text, repeats included. */
  written: WrittenCard[];
  problems: Problem[];
}

/**
 * Tried in turn until the cards stay the same. Under a blank line an indented card can become code, and a new end
 * marker can lengthen an earlier card that lacks its own.
 */
const UNPACKINGS = [
  { marks: true, dedents: false },
  { marks: true, dedents: true },
  { marks: false, dedents: false },
];

export function cardsOf(node: Note, syntax: CardSyntax, sections: readonly Section[] = sectionsOf(node)): NodeCards {
  const { written, problems } = cardReaderOf(node.layout).parse(node, syntax, sections);
  addExtras(node.text, written, syntax);
  addTags(node, written, syntax);
  const cards = uniqueCards(written, problems);
  return { cards, written, problems: problems.sort((a, b) => a.line - b.line) };
}

/** A note that is only a Cards section with this Markdown, to see how new cards would read. */
export function asCardsSection(markdown: string): Note {
  return { text: `## Cards\n${markdown}\n`, bodyStart: 0, layout: DEFAULT_LAYOUT };
}

function uniqueCards(written: readonly WrittenCard[], problems: Problem[]): Card[] {
  const unique: Card[] = [];
  const byHash = new Map<string, number>();
  let byBlockId: Map<string, number> | undefined;
  const firstPlaces = new Map<string, string>();
  for (const { cards, hash: ofText, blockId, line, place } of written) {
    // The same words under another heading are another card. Only such a repeat has its headings hashed into its id.
    if (place !== undefined && !firstPlaces.has(ofText)) firstPlaces.set(ofText, place);
    const hash = firstPlaces.get(ofText) === place ? ofText : hashText(`${place}\n${ofText}`);
    const sameText = byHash.get(hash);
    const sameId = blockId === null ? undefined : byBlockId?.get(blockId);
    const hasOwnId = blockId !== null && sameId === undefined;
    if (hasOwnId) byBlockId = (byBlockId ?? new Map<string, number>()).set(blockId, line);
    if (sameText !== undefined) {
      problems.push(warning('duplicate-card', line, `this card repeats line ${sameText}; expected each card once`));
      if (!hasOwnId) continue;
    } else {
      byHash.set(hash, line);
      if (sameId !== undefined) {
        const message = `the block id ^${blockId} is also on line ${sameId}; expected one card for each id`;
        problems.push(warning('duplicate-card', line, message));
      }
    }
    for (const card of cards) {
      if (hasOwnId) card.hasBlockId = true;
      else if ((blockId ?? ofText) !== hash) card.id = hash + sideOf(card.id);
      unique.push(card);
    }
  }
  return unique;
}

/** The node's text with a blank line between cards that touch. It holds the same cards, under the same ids. */
export function unpackCards(node: Note, syntax: CardSyntax): string {
  const { text } = node;
  const eol = lineEnd(text);
  const gaps = cardReaderOf(node.layout)
    .parse(node, syntax, sectionsOf(node))
    .packed.flatMap((groups) =>
      groups.slice(1).map(({ rows }, index) => {
        const above = groups[index]?.form;
        const needsMarker = syntax.endMarker !== '' && (above === 'multiline' || above === 'cloze');
        return { at: rows[0]?.start ?? 0, marker: needsMarker ? syntax.endMarker + eol : '' };
      }),
    )
    .sort((a, b) => a.at - b.at);
  if (gaps.length === 0) return text;
  const meaning = (of: string): string =>
    JSON.stringify(cardsOf({ ...node, text: of }, syntax).cards.map(({ id }) => id));
  const wanted = meaning(text);
  for (const { marks, dedents } of UNPACKINGS) {
    let unpacked = '';
    let from = 0;
    for (const { at, marker } of gaps) {
      unpacked += text.slice(from, at) + (marks ? marker : '') + eol;
      from = at;
      while (dedents && (text[from] === ' ' || text[from] === '\t')) from++;
    }
    unpacked += text.slice(from);
    if (meaning(unpacked) === wanted) return unpacked;
  }
  return text;
}

export const EXTRA_CALLOUT = '[!extra]';
const QUOTE = /\s*[\r\n]((?:>.*(?:\r\n?|\n|$))+)/y;
const BLANK = /\s*/y;

/** Gives each card its extra: the quote or callout under it, unless that quote holds a card itself. */
function addExtras(text: string, written: readonly WrittenCard[], syntax: CardSyntax): void {
  const hasCallouts = text.includes(EXTRA_CALLOUT);
  written.forEach(({ cloze, cards, end }, at) => {
    if (cloze === null && !hasCallouts) return;
    QUOTE.lastIndex = afterEndMarker(text, end, syntax);
    const quote = QUOTE.exec(text)?.[1];
    if (quote === undefined || (written[at + 1]?.start ?? text.length) < QUOTE.lastIndex) return;
    const inside = quote.replace(/\r\n?/g, '\n').replace(/^> ?/gm, '').trim();
    const isCallout = inside.startsWith(EXTRA_CALLOUT);
    if (!isCallout && (cloze === null || inside.startsWith('[!'))) return;
    const extra = isCallout ? inside.slice(EXTRA_CALLOUT.length).replace(/^[-+]/, '').trim() : inside;
    if (extra !== '') for (const card of cards) card.extra = extra;
  });
}

/** The offset after the card, its end marker and its extra, but before the line end. */
export function endOfCard(text: string, { end, cards }: WrittenCard, syntax: CardSyntax): number {
  const marked = afterEndMarker(text, end, syntax);
  QUOTE.lastIndex = marked;
  return (
    marked + (cards[0]?.extra === undefined ? 0 : (QUOTE.exec(text)?.[0].replace(/(?:\r\n?|\n)$/, '').length ?? 0))
  );
}

function afterEndMarker(text: string, end: number, { endMarker }: CardSyntax): number {
  BLANK.lastIndex = end;
  BLANK.test(text);
  return endMarker !== '' && text.startsWith(endMarker, BLANK.lastIndex) ? BLANK.lastIndex + endMarker.length : end;
}
