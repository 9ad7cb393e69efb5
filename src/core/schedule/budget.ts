import { type Day, laterDay } from '../model/day.ts';
import type { Node } from '../model/node.ts';
import type { Settings } from '../model/settings.ts';
import { loadOf, loadOfNewNode, MINUTES_PER_NEW_NODE, type Started } from './load.ts';
import { whyNotDelayed } from './scoring.ts';

/** How far the budget looks ahead. Chosen with bench/simulate.mjs. */
const WEEKS_AHEAD = 2;

export interface Budget {
  /** Of one session. */
  minutes: number;
  /** Today's share of the due and the never-tested nodes. */
  reviews: number;
  new: number;
  /** Reviews beyond today's share. Their dates stay as they are. */
  waiting: number;
  /** Why less is offered than there is to do, in a sentence or two. */
  note: string | null;
}

type Lists = Started & { frontier: readonly Node[] };
type Schedule = Settings['schedule'];

/** Tests come first, then cards. New nodes get the rest of the session, as long as the coming weeks have room for them. */
export function budgetOf(lists: Lists, settings: Settings, cardMinutes = 0): Budget {
  const { testMinutes } = lists;
  const { schedule } = settings;
  const minutes = schedule.minutes_per_session;
  const spent = minutesSpent(lists);
  const left = Math.max(0, Math.min(minutes, minutes * Math.ceil(schedule.sessions_per_week / 7) - spent));
  // However short the session, a day's first piece of work is offered.
  const least = spent === 0 ? 1 : 0;

  const ready = readyForReview(lists, settings);
  const reviews = Math.min(ready, Math.max(least, Math.floor(left / testMinutes)));
  const rest = Math.floor((left - reviews * testMinutes - cardMinutes) / MINUTES_PER_NEW_NODE);
  const wanted = Math.min(lists.frontier.length, Math.max(reviews === 0 ? least : 0, rest));
  const fresh = wanted === 0 ? 0 : Math.min(wanted, roomForNewNodes(lists, settings, spent));
  const share = { minutes, reviews, new: fresh, waiting: ready - reviews };
  return { ...share, note: noteOn(share, { spent, wanted, frontier: lists.frontier.length, testMinutes }, schedule) };
}

/** Whole reviews only, and one however short the session. */
export function reviewsPerSession({ minutes_per_session }: Schedule, testMinutes: number): number {
  return Math.max(1, Math.floor(minutes_per_session / testMinutes));
}

/** How many due and never-tested nodes have a test that would count today. */
function readyForReview({ due, neverTested, today }: Lists, { scheduling }: Settings): number {
  // Thousands of nodes share a few days, so each day is judged once.
  const byLastSeen = new Map<Day | null, boolean>();
  const counts = ({ node: { fields } }: { node: Node }): boolean => {
    const seen = laterDay(fields.last_studied, fields.last_tested);
    const isDelayed = byLastSeen.get(seen) ?? whyNotDelayed(fields, today, scheduling) === null;
    byLastSeen.set(seen, isDelayed);
    return isDelayed;
  };
  return due.filter(counts).length + neverTested.filter(counts).length;
}

/** The first node in the queue whose test would count today. */
export function firstReview({ due, neverTested, today }: Started, { scheduling }: Settings): Node | undefined {
  const counts = ({ node }: { node: Node }): boolean => whyNotDelayed(node.fields, today, scheduling) === null;
  return (due.find(counts) ?? neverTested.find(counts))?.node;
}

/** What the frontmatter shows of today's work. Studying a node again is not counted. */
function minutesSpent({ due, neverTested, coming, today, testMinutes }: Lists): number {
  let spent = 0;
  for (const list of [due, neverTested, coming]) {
    for (const { node } of list) {
      const { last_studied, last_tested, sessions } = node.fields;
      if (last_studied === today && sessions[0] === today) spent += MINUTES_PER_NEW_NODE;
      else if (last_tested === today) spent += testMinutes;
    }
  }
  return spent;
}

/** How many new nodes the coming weeks have room for. The first week must fit by itself, not only on average. */
function roomForNewNodes(lists: Lists, { schedule, scheduling }: Settings, spent: number): number {
  const weekly = schedule.sessions_per_week * schedule.minutes_per_session;
  const load = loadOf(lists, scheduling, 7 * WEEKS_AHEAD, weekly * WEEKS_AHEAD);
  const ofNewNode = loadOfNewNode(lists, scheduling, 7 * WEEKS_AHEAD);
  let room = Infinity;
  for (let weeks = 1; weeks <= WEEKS_AHEAD; weeks++) {
    const free = weekly * weeks - spent - sumOfWeeks(load, weeks);
    if (free < 0) return 0;
    room = Math.min(room, Math.floor(free / Math.max(lists.testMinutes, sumOfWeeks(ofNewNode, weeks))));
  }
  // An empty week takes one node even if it is too short for its reviews, or it would never get any.
  return Math.max(room, spent + sumOfWeeks(load, 1) === 0 ? 1 : 0);
}

function noteOn(
  { minutes, reviews, new: fresh, waiting }: Omit<Budget, 'note'>,
  { spent, wanted, frontier, testMinutes }: Record<'spent' | 'wanted' | 'frontier' | 'testMinutes', number>,
  { sessions_per_week }: Schedule,
): string | null {
  if (reviews + fresh + waiting + frontier === 0) return null;
  if (minutes < testMinutes || (minutes < MINUTES_PER_NEW_NODE && frontier > 0)) {
    const pace = `A review takes about ${testMinutes} minutes and a new node ${MINUTES_PER_NEW_NODE}`;
    const remedy = 'Raise schedule.minutes_per_session in lstack.yaml, or expect to run over.';
    return `${pace}, but your sessions have ${minutes}, so you get one at a time. ${remedy}`;
  }
  if (fresh < wanted) {
    const week = `${sessions_per_week} × ${minutes} minutes a week`;
    const held = fresh === 0 ? 'New nodes wait' : 'More new nodes wait';
    return `${held}, as the coming reviews leave no room for theirs in your ${week}.`;
  }
  if (reviews + fresh === 0) return `You have done today's share, about ${spent} minutes. More is up to you.`;
  return fresh === 0 && frontier > 0 ? "New nodes wait, as reviews fill today's session." : null;
}

function sumOfWeeks(load: readonly number[], weeks: number): number {
  return load.slice(0, 7 * weeks).reduce((total, more) => total + more, 0);
}

/** What follows today's share wherever it is shown: how many reviews wait, and the budget's note. */
export function beyondShare({ waiting, reviews, note }: Budget): string[] {
  const more = reviews > 0 ? ' more' : '';
  const wait =
    waiting === 1 ? `1${more} review waits, with its date` : `${waiting}${more} reviews wait, with their dates`;
  return [...(waiting > 0 ? [`${wait} unchanged.`] : []), ...(note === null ? [] : [note])];
}

/** Whether to steer the learner away from the frontier. They may always start a node. */
export function holdsNewNodesBack(budget: Budget): boolean {
  return budget.new === 0 && budget.note !== null;
}
