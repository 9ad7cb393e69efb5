import { listAt } from '../../../core/list-at.ts';
import { type Heading, sectionKey } from '../../../markdown/body/sections.ts';
import { BETWEEN, isShownIn, type PlacedCard } from '../../../markdown/cards/context.ts';
import type { WrittenCard } from '../../../markdown/cards/sides.ts';
import type { ForeignCard } from '../../deck.ts';

const BARE_LABEL =
  /^\W*(?:definition|meaning|examples?|formula|causes?|symptoms|treatment|diagnosis|function|purpose|uses|pros|cons|advantages|disadvantages|properties|types|steps|proof|summary|what is it|how does it work)\W*$/i;
const GENERAL_HEADING = /^(?:(?:flash ?)?cards|terms|questions|quiz|review|notes|vocabulary)?$/;
const ONLY_A_NUMBER = /^(?:(?:chapter|week|lecture|lesson|unit|part|section|day|page|set)\b)?[\P{L}]*$/iu;

/**
 * The heading above each card that makes no sense without it: a bare "Definition", or a question that another
 * section asks too. A two-way card gets a heading only in these cases, since its front is also an answer.
 */
export function neededHeadings(
  written: readonly WrittenCard[],
  headings: readonly Heading[],
): Map<WrittenCard, string> {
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

/** The headings and parent items above a card, without the note's title and any that the question repeats. */
export function contextOf({ cards }: PlacedCard, titles: readonly string[]): string {
  const isWanted = (step: string): boolean =>
    !titles.includes(step) &&
    !ONLY_A_NUMBER.test(step) &&
    cards.every(({ context = '' }) => context.split(BETWEEN).includes(step)) &&
    !cards.every(({ front }) => isShownIn(front, step));
  return (cards[0]?.context?.split(BETWEEN) ?? []).filter(isWanted).join(BETWEEN);
}

/** Under `## Cards` a card loses its heading, so the heading goes in front: "Mars: How many moons?". */
export function withContextInFront(card: ForeignCard, context: string): ForeignCard {
  if (context === '') return card;
  const lead = (text: string): string => `${context}:${text.includes('\n') ? '\n' : ' '}`;
  if (card.form !== 'cloze') return { ...card, front: lead(card.front) + card.front };
  return { ...card, pieces: [lead(card.pieces.filter((piece) => typeof piece === 'string').join('')), ...card.pieces] };
}
