import { listAt } from '../../../core/list-at.ts';
import type { Card } from '../../../core/model/card.ts';
import { daysBetween } from '../../../core/model/day.ts';
import {
  type Body,
  type Heading,
  headingsOf,
  sectionKey,
  sectionsNamed,
  sectionsOf,
} from '../../../markdown/body/sections.ts';
import type { WrittenCard } from '../../../markdown/cards/sides.ts';
import type { CardSyntax } from '../../../markdown/cards/syntax.ts';
import { itemLeft, parseWholeNote } from '../../../markdown/cards/whole-note.ts';
import { nextLineStart } from '../../../markdown/lines.ts';
import type { ForeignCard, Schedule } from '../../deck.ts';
import { stemOf } from '../../source-files.ts';
import { clozesOf, withoutMarks } from './cloze.ts';

interface Gathered {
  cards: ForeignCard[];
  /** How many schedule comments gave a card its due day. */
  scheduled: number;
  /** The body without them. */
  rest: string;
  /** Lines that were meant as cards, and are none. */
  remarks: string[];
}

const BARE_LABEL =
  /^\W*(?:definition|meaning|examples?|formula|causes?|symptoms|treatment|diagnosis|function|purpose|uses|pros|cons|advantages|disadvantages|properties|types|steps|proof|summary|what is it|how does it work)\W*$/i;
const GENERAL_HEADING = /^(?:(?:flash ?)?cards|terms|questions|quiz|review|notes|vocabulary)?$/;

/** Takes the cards out of a whole note. A cloze also stays, as plain prose, unless it stood under Cards. */
export function gatherCards(file: string, note: Body, syntax: CardSyntax): Gathered {
  const { text } = note;
  const headings = headingsOf(text, note.bodyStart);
  const cardSections = sectionsNamed(sectionsOf(note), 'Cards');
  const { written, problems } = parseWholeNote(note, syntax);
  const contexts = contextsOf(written, headings);
  const cards: ForeignCard[] = [];
  let rest = '';
  let at = note.bodyStart;
  for (const card of written) {
    const { start, end, group } = card;
    const isCloze = group.form === 'cloze';
    for (const [index, foreign] of foreignCards(card, `${file}, line ${card.line}`, contexts.get(card)).entries()) {
      cards.push(card.blockId === null ? foreign : { ...foreign, guid: `${stemOf(file)}#^${card.blockId} ${index}` });
    }
    // A card in a comment can lie within another.
    if (start < at) continue;
    const stays = isCloze && !cardSections.some((section) => section.start <= start && start < section.end);
    const left = stays ? withoutMarks(text.slice(start, end), group.rows, syntax) : itemLeft(text, card);
    rest += text.slice(at, start) + deckTagsBefore(text, card) + (left === '' ? '' : `${left}\n`);
    at = text[end] === '\n' ? end + 1 : end;
    if (group.form !== 'inline') at = afterEndMarker(text, at, syntax);
  }
  const remarks = problems
    .filter(({ rule }) => rule === 'broken-card')
    .map(({ line, message }) => `line ${line}: ${message}`);
  const scheduled = written.filter((card) => card.cards.some(({ pluginReview }) => pluginReview)).length;
  return { cards, scheduled, rest: rest + text.slice(at), remarks };
}

/** The heading above each card that needs one: "Definition" alone, or a question that another section asks too. */
function contextsOf(written: readonly WrittenCard[], headings: readonly Heading[]): Map<WrittenCard, string> {
  const telling = headings.filter(({ words }) => !GENERAL_HEADING.test(sectionKey(words)));
  const byFront = new Map<string, [WrittenCard, string][]>();
  for (const card of written) {
    const front = card.cards[0]?.front.toLowerCase() ?? '';
    const heading = telling.findLast(({ start }) => start < card.start);
    if (card.group.form === 'cloze' || heading === undefined) continue;
    listAt(byFront, front).push([card, heading.words]);
  }
  const needsContext = ([front, same]: [string, [WrittenCard, string][]]): boolean =>
    BARE_LABEL.test(front) ||
    (new Set(same.map(([, words]) => words)).size > 1 && new Set(same.map(([{ hash }]) => hash)).size > 1);
  return new Map([...byFront].filter(needsContext).flatMap(([, same]) => same));
}

function foreignCards({ group, cards }: WrittenCard, where: string, context: string | undefined): ForeignCard[] {
  if (group.form === 'cloze') {
    return clozesOf(group.rows).map((pieces, index, all) => {
      const own = all.length === 1 ? cards : cards.slice(index, index + 1);
      return { where, form: 'cloze', pieces, ...schedulesOf(own, (at) => at + 1) };
    });
  }
  const [forward, reverse] = cards;
  if (forward === undefined) return [];
  const asked = forward.front.replace(/^#{1,6} +/, '');
  const front = context === undefined ? asked : `${context}:${asked.includes('\n') ? '\n' : ' '}${asked}`;
  const schedules = schedulesOf(cards, (at) => (at === 0 ? undefined : 'reverse'));
  return [{ where, form: reverse ? 'two-way' : 'one-way', front, back: forward.back, ...schedules }];
}

function schedulesOf(cards: readonly Card[], sideAt: (at: number) => Schedule['side']): Pick<ForeignCard, 'schedules'> {
  const schedules = cards.flatMap(({ pluginReview }, at): Schedule[] => {
    if (pluginReview === undefined) return [];
    const { day, due } = pluginReview;
    return [{ side: sideAt(at), ratings: [], due, interval: daysBetween(day, due), suspended: false }];
  });
  return schedules.length > 0 ? { schedules } : {};
}

/** The deck tags that the parser took off a card, as a line for the note's tags. */
function deckTagsBefore(text: string, { group, start, end }: WrittenCard): string {
  const tags = /^(?:#[^\s#]+[ \t]+)+/.exec(text.slice(start, end))?.[0];
  return tags === undefined || group.form === 'cloze' || group.rows[0]?.text.startsWith('#') ? '' : `${tags}\n`;
}

function afterEndMarker(text: string, at: number, { endMarker }: CardSyntax): number {
  if (endMarker === '') return at;
  let start = at;
  while (/\s/.test(text.charAt(start))) start++;
  const next = nextLineStart(text, start);
  // The marker's line end stays, to part what stood on either side of it.
  return text.slice(start, next).trim() === endMarker ? start + endMarker.length : at;
}
