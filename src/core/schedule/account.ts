import { type Day, dayAfter, laterDay } from '../model/day.ts';
import { IMPORT_MARK, type Node } from '../model/node.ts';
import type { Settings } from '../model/settings.ts';
import { type CardSupply, minutesPerDay, type Share, shareOf } from './budget.ts';
import { MINUTES_PER_NEW_NODE, roomForNewTopics } from './load.ts';
import { minutesForCards, type Pace } from './pace.ts';
import { type Due, type Queue, testCountsFrom } from './queue.ts';
import type { TooSoon } from './scoring.ts';

export interface Topic {
  id: string;
  title: string;
}

/** Something to start. Each door shows it in its own form: a command, a button or a skill. */
export type Step = { action: 'drill' | 'review' | 'last_looks' } | ({ action: 'test' | 'learn' | 'add_cards' } & Topic);

/** One kind of work. `agent_tests` are those of topics with no stored question, which only an agent can ask. */
export type Section = { count: number; minutes: number; step: Step } & (
  | { kind: 'tests' | 'new_topics' | 'agent_tests'; topics: Topic[] }
  | { kind: 'cards'; due: number; new: number; final: number }
);

/** Why a day has more work than its budget, or less new material than there is. */
export type Note = 'many_cards' | 'short_sessions' | 'new_cards_wait' | 'new_topics_wait' | 'weeks_are_full';

/** What is left of a day's work, as plain data. Every door draws this, and decides nothing itself. */
export interface Account {
  /** The day's minutes, from the settings. */
  budget: number;
  /** The sum of the sections' minutes. */
  minutes: number;
  /**
   * The sections in the order in which to do them; none is empty. Tests come first, as seeing a topic's cards today
   * would keep its test from counting.
   */
  sections: Section[];
  /** Null when the day is done. */
  next: Step | null;
  /** Once the day is done: a step for a learner who wants to go on. */
  extra: Step | null;
  done: { tests: number; cards: number; learnt: number; minutes: number };
  /** Due, but beyond today's budget; and the due topics whose test would not count today. No date moves. */
  waiting: { tests: number; cards: number; too_soon: number };
  notes: Note[];
  /** The first later days that have a test, and that have cards. */
  later: { tests: Day | null; cards: Day | null };
}

/** What the frontmatter does not show of a day. */
export interface DayFacts {
  pace: Pace;
  cards: CardSupply & { done: number; laterDay: Day | null };
  /** Days until the next exam that has topics. */
  examIn: number | null;
  /** Null if a test of the topic would count today. */
  tooSoon(node: Node): TooSoon | null;
  /** Whether a test asked about the topic today, even if the result is not yet in its note. */
  wasQuizzed(node: Node): boolean;
  /** Whether a test can be put together without an agent. */
  hasQuestions(node: Node): boolean;
  /** Whether the topic has any card, even a suspended one. */
  hasCards(node: Node): boolean;
  /** The ids of the new topics whose cards are all known. A test can take the place of studying one. */
  known: ReadonlySet<string>;
  /** A plan for a goal starts only the topics on its path. */
  mayStart?: ((node: Node) => boolean) | undefined;
}

export function accountOf(queue: Queue, settings: Settings, facts: DayFacts): Account {
  const { pace, cards } = facts;
  const budget = minutesPerDay(settings.schedule);
  const { ready, tooSoon } = testsOf(queue, facts);
  const unwritten = new Set(tooSoon.filter(facts.wasQuizzed));
  const done = { ...topicsDone(queue, unwritten), cards: cards.done };
  const spentOnTopics = done.tests * pace.testMinutes + done.learnt * MINUTES_PER_NEW_NODE;

  const mayStart = facts.mayStart ?? ((node: Node): boolean => !isLearntFromCards(node, queue, facts));
  const firstToStart = (most: number): Node[] => firstOf(queue.frontier, most, mayStart);
  const share = shareOf({ tests: ready.length, cards, done }, budget, pace, {
    ready: (most) => firstToStart(most).length,
    forExam: (most) => firstToStart(most).filter((node) => queue.ranks.get(node)?.exam).length,
    room: () => roomForNewTopics(queue, settings, spentOnTopics),
  });
  const sections = sectionsOf(share, ready, firstToStart(share.newTopics), facts);
  const minutes = sections.reduce((sum, section) => sum + section.minutes, 0);
  // Cards are rounded up once for the whole day, so that what is done and what is left add up to the morning's total.
  const cardsLeft = share.dueCards + share.newCards + share.finalCards;
  const cardMinutes = minutesForCards(cardsLeft, pace);
  const spent = spentOnTopics + minutesForCards(cards.done + cardsLeft, pace) - cardMinutes;
  const isPutOff = ({ node }: Due): boolean => facts.tooSoon(node) !== null && !unwritten.has(node);
  const waiting = {
    tests: ready.length - share.tests,
    cards: cards.onTime + cards.overdue - share.dueCards,
    too_soon: tooSoon.length === 0 ? 0 : queue.due.filter(isPutOff).length,
  };

  const notes: Note[] = [];
  if (minutes > 0 && spent + minutes > budget) {
    const isCardsAlone = cards.onTime > 0 && spent + minutes - cardMinutes <= Math.max(budget, spent);
    notes.push(isCardsAlone ? 'many_cards' : 'short_sessions');
  }
  if (share.newCards < cards.fresh) notes.push('new_cards_wait');
  if (share.areWeeksFull) notes.push('weeks_are_full');
  else if (share.newTopics + done.learnt === 0 && firstToStart(1).length > 0) notes.push('new_topics_wait');

  const hasCardsLeft = waiting.cards > 0 || share.newCards < cards.fresh || share.finalCards < cards.final;
  const extraStep = (): Step | null => {
    if (waiting.tests > 0 && ready.some(facts.hasQuestions)) return { action: 'drill' };
    if (hasCardsLeft) return { action: 'review' };
    const known = queue.frontier.find((node) => needsOnlyItsTest(node, facts));
    return known ? stepOn('test', known) : null;
  };
  // On the eve of an exam the plan's list of last looks, and not the budget, says what matters most.
  const isExamNear = facts.examIn !== null && facts.examIn <= 1;
  const next: Step | null = isExamNear ? { action: 'last_looks' } : (sections[0]?.step ?? null);
  return {
    budget,
    minutes,
    sections,
    next,
    extra: next === null ? extraStep() : null,
    done: { ...done, minutes: spent },
    waiting,
    notes,
    later: {
      tests: waiting.tests > 0 ? dayAfter(queue.today) : nextTestDay(queue, tooSoon, settings),
      cards: hasCardsLeft ? dayAfter(queue.today) : cards.laterDay,
    },
  };
}

/** Topics with stored questions get the tests first, so that a learner without an agent is never held up. */
function sectionsOf(share: Share, ready: readonly Node[], toStart: readonly Node[], facts: DayFacts): Section[] {
  const { pace } = facts;
  const tests = firstOf(ready, share.tests, facts.hasQuestions);
  const agentTests = firstOf(ready, share.tests - tests.length, (node) => !tests.includes(node));
  const count = share.dueCards + share.newCards + share.finalCards;
  const cards: Section = {
    kind: 'cards',
    count,
    minutes: minutesForCards(count, pace),
    step: { action: 'review' },
    due: share.dueCards,
    new: share.newCards,
    final: share.finalCards,
  };
  const start = (node: Node): Step => stepOn(needsOnlyItsTest(node, facts) ? 'test' : 'learn', node);
  return [
    ...topicSection('tests', tests, pace.testMinutes, () => ({ action: 'drill' })),
    ...(count > 0 ? [cards] : []),
    ...topicSection('new_topics', toStart, MINUTES_PER_NEW_NODE, start),
    ...topicSection('agent_tests', agentTests, pace.testMinutes, (node) => stepOn('add_cards', node)),
  ];
}

export function needsOnlyItsTest(node: Node, { known, tooSoon }: DayFacts): boolean {
  return known.has(node.id) && tooSoon(node) === null;
}

/** The due topics, then those that were never tested, by whether a test would count today. */
function testsOf({ due, neverTested }: Queue, facts: DayFacts): Record<'ready' | 'tooSoon', Node[]> {
  const [ready, tooSoon]: [Node[], Node[]] = [[], []];
  for (const { node } of [...due, ...neverTested]) (facts.tooSoon(node) === null ? ready : tooSoon).push(node);
  return { ready, tooSoon };
}

/**
 * How many topics were tested today, and how many were first studied today. `unwritten` were tested, but their notes
 * lack the result. A placement asks little of each topic, so all that it passed count as one test.
 */
function topicsDone(
  { due, neverTested, coming, today }: Queue,
  unwritten: ReadonlySet<Node>,
): Record<'tests' | 'learnt', number> {
  const done = { tests: 0, learnt: 0 };
  let placements = 0;
  for (const list of [due, neverTested, coming]) {
    for (const { node } of list) {
      if (isLearntOn(node, today)) done.learnt += 1;
      else if (node.fields.placed === today && node.fields.last_tested === today) placements = 1;
      else if (node.fields.last_tested === today || unwritten.has(node)) done.tests += 1;
    }
  }
  return { ...done, tests: done.tests + placements };
}

/** Whether the topic was first studied on that day. */
export function isLearntOn({ fields }: Node, day: Day): boolean {
  return fields.last_studied === day && fields.sessions[0] === day;
}

/**
 * Whether the node is an imported bank that is learnt through new cards alone, and so is not offered as a new topic. A
 * bank whose test an exam or another topic needs is offered all the same.
 */
function isLearntFromCards(node: Node, { ranks }: Queue, { hasCards }: DayFacts): boolean {
  const rank = ranks.get(node);
  return node.properties[IMPORT_MARK] !== undefined && rank?.exam === null && rank.unlocks === 0 && hasCards(node);
}

function nextTestDay({ today, coming }: Queue, tooSoon: readonly Node[], { scheduling }: Settings): Day | null {
  // A topic with neither date is too soon because its answers were shown, which was today at the latest.
  const lastSeen = new Set(tooSoon.map(({ fields }) => laterDay(fields.last_studied, fields.last_tested) ?? today));
  const counting = [...lastSeen].map((day) => laterDay(testCountsFrom(day, scheduling), dayAfter(today)));
  return [...counting, coming[0]?.on].flatMap((day) => day ?? []).sort()[0] ?? null;
}

function topicSection(
  kind: 'tests' | 'new_topics' | 'agent_tests',
  nodes: readonly Node[],
  minutesEach: number,
  stepFor: (first: Node) => Step,
): Section[] {
  const [first] = nodes;
  if (first === undefined) return [];
  const topics = nodes.map(({ id, title }) => ({ id, title }));
  return [{ kind, count: nodes.length, minutes: nodes.length * minutesEach, step: stepFor(first), topics }];
}

function stepOn(action: 'test' | 'learn' | 'add_cards', { id, title }: Node): Step {
  return { action, id, title };
}

/** Stops looking once it has enough, as `passes` may have to read a note's cards. */
function firstOf(nodes: readonly Node[], most: number, passes: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  for (const node of nodes) {
    if (found.length >= most) break;
    if (passes(node)) found.push(node);
  }
  return found;
}

/** The topics of one kind of section; none if the day lacks that section. */
export function topicsIn({ sections }: Account, ...kinds: Section['kind'][]): Topic[] {
  return sections.flatMap((section) =>
    section.kind !== 'cards' && kinds.includes(section.kind) ? section.topics : [],
  );
}

export function cardsIn({ sections }: Account): Extract<Section, { kind: 'cards' }> | undefined {
  return sections.find((section) => section.kind === 'cards');
}
