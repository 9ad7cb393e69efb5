import { unpaused } from '../../core/model/branch.ts';
import { addDays, type Day } from '../../core/model/day.ts';
import { isDeck, type Node } from '../../core/model/node.ts';
import type { Settings } from '../../core/model/settings.ts';
import type { Tree } from '../../core/model/tree.ts';
import { needFinder } from '../../core/schedule/queue.ts';
import { type CardMemory, daysToDue } from '../../progress/card-memory.ts';
import type { Totals } from '../../progress/totals.ts';
import type { IndexedCard } from './card-index.ts';
import type { QuestionStore } from './store.ts';

/** Each step reads the review's whole file, so its size must be bounded. */
const MOST_IN_A_RUN = 1000;

export interface CardSources {
  tree: Tree;
  settings: Settings;
  today: Day;
  totals: Totals;
  store: QuestionStore;
}

export interface Scheduled {
  card: IndexedCard;
  memory: CardMemory;
  /** Zero on its due day, and negative when it is overdue. */
  days: number;
}

export interface CardQueue {
  /** Every card that has a memory and can be asked. */
  scheduled: Scheduled[];
  /** Without those that wait for a sibling. In tree order. */
  due: Scheduled[];
  /** How many of them one review takes. After a break that is one session's worth. */
  share: number;
  /** In the order of asking. */
  fresh: IndexedCard[];
  /** The cards that today's reviews have taken already. */
  done: number;
  /** The topics that are still new, though none of their cards is unseen or missed. */
  known: Set<Node>;
}

/** `wanted.new` is for this review alone, whatever was met earlier today. */
export function cardQueueOf(sources: CardSources, wanted: { node?: Node; new?: number } = {}): CardQueue {
  const { tree, settings, today, totals, store } = sources;
  const nodes = unpaused(tree, wanted.node && tree.branch(wanted.node));
  const { scheduled, due, known }: Pick<CardQueue, 'scheduled' | 'due' | 'known'> = {
    scheduled: [],
    due: [],
    known: new Set(),
  };
  /** By node: the cards that are asked today, or were. Their siblings wait for another day. */
  const ofToday = new Map<Node | null, IndexedCard[]>();
  const schedule = (node: Node | null, deck: readonly IndexedCard[]): void => {
    const own = scheduledAmong(deck, sources);
    const asked = own.filter(({ memory }) => memory.lastAsked === today && memory.isOwn).map(cardOf);
    const waiting = own.filter(({ days }) => days <= 0).sort((a, b) => missesFirst(a, b) || a.days - b.days);
    const free = new Set(waiting.length === 0 ? [] : store.withoutSiblings([...asked, ...waiting.map(cardOf)]));
    for (const entry of own) scheduled.push(entry);
    for (const entry of waiting) if (free.has(entry.card)) due.push(entry);
    ofToday.set(node, [...asked, ...free]);
    const isKnown = own.length > 0 && own.length === deck.length && !own.some(({ memory }) => memory.missed);
    if (isKnown && node?.fields.status === 'new') known.add(node);
  };
  for (const node of nodes) if (store.mayHaveMemories(node)) schedule(node, store.indexed(node));
  if (wanted.node === undefined) schedule(null, store.indexed(null));

  const { cards: done, fresh: met } = totals.reviewed.get(today) ?? { cards: 0, fresh: 0 };
  const session = Math.ceil((settings.schedule.minutes_per_session * 60) / tree.pace.cardSeconds);
  const isAfterBreak = due.length + done > session && hasLateCard(due, scheduled, sources);
  const share = Math.min(due.length, isAfterBreak ? session : Infinity, MOST_IN_A_RUN);
  const allowed = wanted.new ?? (isAfterBreak ? 0 : settings.schedule.new_cards_per_day - met);
  const fresh = newCards(nodes, Math.min(allowed, MOST_IN_A_RUN - share), ofToday, sources);
  return { scheduled, due, share, fresh, done, known };
}

function scheduledAmong(deck: readonly IndexedCard[], { store, today, settings }: CardSources): Scheduled[] {
  const scheduled: Scheduled[] = [];
  for (const card of deck) {
    const memory = store.memoryOf(card);
    if (memory) scheduled.push({ card, memory, days: daysToDue(memory, today, settings.scheduling.retention) });
  }
  return scheduled;
}

/** A card that is overdue only because a sibling was asked yesterday shows no break. */
function hasLateCard(due: readonly Scheduled[], all: readonly Scheduled[], { store, today }: CardSources): boolean {
  const yesterday = addDays(today, -1);
  const asked = all.filter(({ memory, days }) => memory.lastAsked === yesterday && days >= 0).map(cardOf);
  const hadNoSibling = (card: IndexedCard): boolean =>
    store.withoutSiblings([...asked.filter(({ node }) => node === card.node), card]).includes(card);
  return due.some(({ card, days }) => days < 0 && hadNoSibling(card));
}

/** Yesterday's misses were promised for today, so they wait neither for a sibling nor behind a backlog. */
export function missesFirst(a: Scheduled, b: Scheduled): number {
  return Number(b.memory.missed && b.days === 0) - Number(a.memory.missed && a.days === 0);
}

function cardOf({ card }: Scheduled): IndexedCard {
  return card;
}

/** From started topics first, then from the decks that nothing blocks. */
function newCards(
  nodes: readonly Node[],
  most: number,
  ofToday: ReadonlyMap<Node | null, IndexedCard[]>,
  { tree, store }: CardSources,
): IndexedCard[] {
  const needsOf = needFinder(tree);
  const isStarted = ({ fields }: Node): boolean => fields.status !== 'new';
  const isOpenDeck = (node: Node): boolean => !isStarted(node) && isDeck(node) && needsOf(node).length === 0;
  const fresh: IndexedCard[] = [];
  for (const isSource of [isStarted, isOpenDeck]) {
    for (const node of nodes) {
      if (fresh.length >= most) return fresh;
      if (!isSource(node)) continue;
      const unseen = unseenIn(node, store);
      if (unseen.length === 0) continue;
      const free = store
        .withoutSiblings([...(ofToday.get(node) ?? []), ...unseen])
        .filter((one) => store.isUnseen(one));
      fresh.push(...free.slice(0, most - fresh.length));
    }
  }
  return fresh;
}

/** A course's bank holds whole problems, which are for tests. A deck's holds cards that Markdown cannot spell. */
export function unseenIn(node: Node, store: QuestionStore): IndexedCard[] {
  return store.indexed(node).filter((card) => store.isUnseen(card) && (!card.isBankItem || isDeck(node)));
}

/** Days until the next card that cannot be asked today; null if there is none. One that waits for a sibling comes tomorrow. */
export function daysToNextCard({ scheduled, due }: CardQueue): number | null {
  const now = new Set(due);
  const soonest = scheduled.reduce((least, card) => (now.has(card) ? least : Math.min(least, card.days)), Infinity);
  return soonest === Infinity ? null : Math.max(1, soonest);
}
