import { unpaused } from '../../core/model/branch.ts';
import { isKeptId } from '../../core/model/card-id.ts';
import { addDays, type Day, dayAfter, daysBetween, laterDay } from '../../core/model/day.ts';
import { isDeck, isToLearn, type Node } from '../../core/model/node.ts';
import type { Settings } from '../../core/model/settings.ts';
import type { Tree } from '../../core/model/tree.ts';
import { type DayFacts, isLearntOn } from '../../core/schedule/account.ts';
import { MOST_IN_A_REVIEW } from '../../core/schedule/budget.ts';
import { restsOnTests } from '../../core/schedule/placing.ts';
import { needFinder } from '../../core/schedule/queue.ts';
import { type CardMemory, daysToDue, isRightOnce, MANY_LAPSES } from '../../progress/card-memory.ts';
import type { Totals } from '../../progress/totals.ts';
import type { IndexedCard } from './card-index.ts';
import type { QuestionStock } from './stock.ts';

export interface CardSources {
  tree: Tree;
  settings: Settings;
  today: Day;
  totals: Totals;
  stock: QuestionStock;
}

export interface Scheduled {
  id: string;
  memory: CardMemory;
  /** Days until the card is due: zero on its due day, and negative after it. */
  days: number;
}

export interface DueCard extends Scheduled {
  /** The card's due day has passed, and not only because a sibling was asked yesterday. */
  isOverdue: boolean;
}

/** All the cards that could be asked today. The day's account says how many of them to take. */
export interface CardQueue {
  /** The due cards in tree order, without those that wait for a sibling. */
  due: DueCard[];
  /** The new cards, in the order of asking. */
  fresh: { id: string }[];
  supply: DayFacts['cards'];
  /** When the next card that cannot be asked today falls due. One that waits for a sibling comes tomorrow. */
  nextDue: Day | null;
  /** Whether new cards are left beyond `fresh`. */
  hasMoreNew: boolean;
  /** How many cards keep lapsing. */
  lapsing: number;
  /** The ids of the topics that are still new, though none of their cards is unseen or missed. */
  known: Set<string>;
}

/** `wanted.new` replaces the daily number of new cards, however many were seen earlier today. */
export function cardQueueOf(sources: CardSources, wanted: { node?: Node; new?: number } = {}): CardQueue {
  const { tree, settings, today, totals, stock } = sources;
  const nodes = unpaused(tree, wanted.node && tree.branch(wanted.node));
  const studied = [...nodes.filter((node) => stock.mayHaveMemories(node)), ...(wanted.node ? [] : [null])];
  const days = new Map(studied.map((node) => [node, dayOf(node, sources)]));
  const all = [...days.values()];
  const due = all.flatMap((day) => day.due);
  const lapsing = all.reduce((sum, day) => sum + day.lapsing, 0);
  const soonest = all.reduce((least, day) => Math.min(least, day.soonest ?? Infinity), Infinity);
  const nextDue = soonest === Infinity ? null : addDays(today, Math.max(1, soonest));
  const known = nodes.filter((node) => isToLearn(node.fields) && days.get(node)?.isKnown);

  const { cards: done, fresh: newToday } = totals.reviewed.get(today) ?? { cards: 0, fresh: 0 };
  const allowed = Math.max(0, Math.min(wanted.new ?? settings.schedule.new_cards_per_day - newToday, MOST_IN_A_REVIEW));
  // A placed topic gives its unseen cards only to a review that names it, or a topic above it.
  const toMeet = wanted.node ? nodes : nodes.filter(({ fields }) => !restsOnTests(fields));
  const unseen = newCards(toMeet, allowed + 1, days, sources);
  const fresh = unseen.slice(0, allowed);
  const hasMoreNew = unseen.length > allowed;
  const older = toMeet.filter((node) => !isLearntOn(node, today));
  const overdue = due.filter(({ isOverdue }) => isOverdue).length;
  const supply = {
    onTime: due.length - overdue,
    overdue,
    fresh: fresh.length,
    freshThisMorning: older.length === toMeet.length ? fresh.length : newCards(older, allowed, days, sources).length,
    done,
    laterDay: hasMoreNew && settings.schedule.new_cards_per_day > 0 ? dayAfter(today) : nextDue,
  };
  return { due, fresh, supply, nextDue, hasMoreNew, lapsing, known: new Set(known.map(({ id }) => id)) };
}

/** What one note brings to today's queue. */
interface NoteDay extends Pick<Outlook, 'lapsing' | 'isAllSeen' | 'isKnown'> {
  due: DueCard[];
  /** The ids of the cards that are asked today, or were. Their siblings wait for another day. */
  taken: string[];
  /** Days until the first of the other cards is due. */
  soonest: number | null;
}

function dayOf(node: Node | null, sources: CardSources): NoteDay {
  const { stock, today } = sources;
  const { due, asked, lapsing, isAllSeen, isKnown } = stock.memo(node, 'outlook', () => outlookOf(node, sources));
  if (due === null || (due > today && asked < today)) {
    return { lapsing, isAllSeen, isKnown, due: [], taken: [], soonest: due && daysBetween(today, due) };
  }
  return { lapsing, isAllSeen, isKnown, ...stock.memo(node, 'day', () => busyDayOf(node, sources), today) };
}

function busyDayOf(node: Node | null, sources: CardSources): Omit<NoteDay, 'lapsing' | 'isAllSeen' | 'isKnown'> {
  const { stock, today } = sources;
  const own = scheduledIn(node, sources);
  const asked = own.filter(({ memory }) => memory.lastAsked === today && memory.isOwn);
  const waiting = own.filter(({ days }) => days <= 0).sort((a, b) => missesFirst(a, b) || a.days - b.days);
  const free = new Set(stock.withoutSiblings([...asked, ...waiting]));
  const due = waiting.filter((card) => free.has(card));
  const others = own.filter((card) => card.days > 0 || !free.has(card));
  const yesterday = addDays(today, -1);
  const askedYesterday = own.filter(({ memory, days }) => memory.lastAsked === yesterday && days >= 0);
  const waitedForSibling = (card: Scheduled): boolean =>
    card.days === -1 && !stock.withoutSiblings([...askedYesterday, card]).includes(card);
  return {
    due: due.map((card) => ({ ...card, isOverdue: card.days < 0 && !waitedForSibling(card) })),
    taken: [...asked, ...due].map(({ id }) => id),
    soonest: others.length === 0 ? null : others.reduce((least, { days }) => Math.min(least, days), Infinity),
  };
}

/** A summary of a note's cards that holds on any day. With it, the queue skips the cards of notes with nothing due. */
interface Outlook {
  /** The earliest due day of the note's cards. */
  due: Day | null;
  /** The latest day on which a card was asked, or '' if none was. */
  asked: string;
  lapsing: number;
  isAllSeen: boolean;
  /** None of the note's cards is unseen or missed. */
  isKnown: boolean;
}

function outlookOf(node: Node | null, sources: CardSources): Outlook {
  const own = scheduledIn(node, sources);
  const isAllSeen = own.length === sources.stock.indexed(node).length;
  return {
    due:
      own.length === 0
        ? null
        : addDays(
            sources.today,
            own.reduce((least, { days }) => Math.min(least, days), Infinity),
          ),
    asked: own.reduce<Day | null>((latest, { memory }) => laterDay(latest, memory.lastAsked), null) ?? '',
    lapsing: own.filter(({ memory }) => memory.lapses >= MANY_LAPSES).length,
    isAllSeen,
    isKnown: own.length > 0 && isAllSeen && !own.some(({ memory }) => memory.missed),
  };
}

/**
 * For each card that has a memory and can be asked: `days` from today to its due day, and the `interval` in days from
 * its last answer to its due day.
 */
export function dueDaysOf(sources: CardSources): { days: number; interval: number }[] {
  const { tree, stock, today } = sources;
  return [...unpaused(tree).filter((node) => stock.mayHaveMemories(node)), null].flatMap((node) =>
    scheduledIn(node, sources).map(({ days, memory }) => ({
      days,
      interval: days + daysBetween(memory.lastAsked, today),
    })),
  );
}

function scheduledIn(node: Node | null, { stock, today, settings }: CardSources): Scheduled[] {
  const scheduled: Scheduled[] = [];
  for (const card of stock.indexed(node)) {
    const memory = stock.memoryOf(card);
    if (!memory || (node && isLeftToTests(node, memory))) continue;
    scheduled.push({ id: card.id, memory, days: daysToDue(memory, today, settings.scheduling.retention) });
  }
  return scheduled;
}

/** A card that a placed topic's test showed to be known does not start on the short intervals of a new card. */
function isLeftToTests({ fields }: Node, memory: CardMemory): boolean {
  if (!restsOnTests(fields)) return false;
  return (memory.lastAsked === fields.placed || fields.sessions.includes(memory.lastAsked)) && isRightOnce(memory);
}

/** Yesterday's misses were promised for today, so they do not wait for a sibling. */
function missesFirst(a: Scheduled, b: Scheduled): number {
  return Number(b.memory.missed && b.days === 0) - Number(a.memory.missed && a.days === 0);
}

/** Up to `most` unseen cards: from started topics first, then from the decks with no unmet prerequisite. */
function newCards(
  nodes: readonly Node[],
  most: number,
  days: ReadonlyMap<Node | null, NoteDay>,
  { tree, stock }: CardSources,
): { id: string }[] {
  const needsOf = needFinder(tree);
  const isStarted = ({ fields }: Node): boolean => !isToLearn(fields);
  const isOpenDeck = (node: Node): boolean => !isStarted(node) && isDeck(node) && needsOf(node).length === 0;
  const fresh: { id: string }[] = [];
  for (const isSource of [isStarted, isOpenDeck]) {
    for (const node of nodes) {
      if (fresh.length >= most) return fresh;
      if (days.get(node)?.isAllSeen || !isSource(node)) continue;
      if (countUnseen(node, stock) === 0) continue;
      const unseen = unseenIn(node, stock);
      const taken = days.get(node)?.taken.map((id) => ({ id })) ?? [];
      const free = stock.withoutSiblings([...taken, ...unseen]).filter((card) => !taken.includes(card));
      fresh.push(...free.slice(0, most - fresh.length));
    }
  }
  return fresh;
}

/**
 * A node's unseen cards. Bank items count only in a deck, where they are cards that Markdown cannot spell. In a course
 * they are whole problems, which are for tests. A kept question is there for review.
 */
function unseenIn(node: Node, stock: QuestionStock): IndexedCard[] {
  return stock
    .indexed(node)
    .filter((card) => stock.isUnseen(card) && (!card.isBankItem || isDeck(node) || isKeptId(card.id)));
}

export function countUnseen(node: Node, stock: QuestionStock): number {
  return stock.memo(node, 'unseen', () => unseenIn(node, stock).length);
}
