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
 * The heading of each card that cannot be asked at all without it: "Definition" alone, or a question that another
 * section asks too. Only such a two-way card gets one, as its front is also an answer.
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

/** What a card stood under, but for its note's title, which a quiz shows, and for what the question says anyway. */
export function contextOf({ cards }: PlacedCard, titles: readonly string[]): string {
  const isWanted = (step: string): boolean =>
    !titles.includes(step) &&
    !ONLY_A_NUMBER.test(step) &&
    cards.every(({ context = '' }) => context.split(BETWEEN).includes(step)) &&
    !cards.every(({ front }) => isShownIn(front, step));
  return (cards[0]?.context?.split(BETWEEN) ?? []).filter(isWanted).join(BETWEEN);
}

/** In a node its heading is no longer above it, so it goes in front. */
export function withContextInFront(card: ForeignCard, context: string): ForeignCard {
  if (context === '') return card;
  const lead = (text: string): string => `${context}:${text.includes('\n') ? '\n' : ' '}`;
  if (card.form !== 'cloze') return { ...card, front: lead(card.front) + card.front };
  return { ...card, pieces: [lead(card.pieces.filter((piece) => typeof piece === 'string').join('')), ...card.pieces] };
}
