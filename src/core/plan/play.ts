import { addDays, type Day, daysBetween } from '../model/day.ts';
import { type Fields, isDeck, type Node } from '../model/node.ts';
import type { Settings } from '../model/settings.ts';
import type { Tree } from '../model/tree.ts';
import { passRateOf } from '../schedule/accuracy.ts';
import { MINUTES_PER_NEW_NODE } from '../schedule/load.ts';
import { minutesForCards } from '../schedule/pace.ts';
import { queueOf } from '../schedule/queue.ts';
import { scoreTest, study, whyNotDelayed } from '../schedule/scoring.ts';
import { CardLoad, type Cards } from './card-load.ts';

type Weekly = { schedule: Pick<Settings['schedule'], 'sessions_per_week'> };

/** What a plan starts from. */
export interface Course {
  tree: Tree;
  settings: Settings;
  today: Day;
  /** A function, because reading the cards is slow and only a simulated day needs them. */
  cards(): Cards;
}

export interface PlayedDay {
  day: Day;
  /** False on a day off. */
  session: boolean;
  reviews: number;
  new: number;
  cards: number;
  minutes: number;
  /** Reviews that the session has no room for. */
  waiting: number;
  topics: { id: string; title: string; work: 'test' | 'learn' }[];
}

interface PlayOptions {
  /** Sessions are counted back from the exam, so they keep their days as it nears. With no exam, the first is today. */
  exam?: Day | undefined;
  /** The first day to simulate: today by default, or the day of a missed session. */
  from?: Day;
  mayStart?: (node: Node) => boolean;
}

/** Caps the fail rate, so that even the weakest simulated learner passes in the end. */
const MOST_FAILED = 0.75;
/** Multiples of this number spread most evenly between 0 and 1, so that no two topics fail in step. */
const GOLDEN_RATIO = 0.618034;

/** Simulates a learner who does just what the queue and budget offer, and passes as often as so far. No real node changes. */
export class Play {
  readonly days: PlayedDay[] = [];

  readonly #course: Course;
  readonly #options: PlayOptions;
  readonly #tree: Tree;
  readonly #cards: Cards;
  readonly #load: CardLoad;
  readonly #failRate: number;
  /** Each test adds the fail rate to its topic's sum, and is failed when that passes 1. */
  readonly #towardsFail: Map<Node, number>;

  constructor(course: Course, options: PlayOptions = {}) {
    const { tree, settings } = course;
    this.#course = course;
    this.#options = options;
    this.#tree = tree.withNodes(tree.nodes.map((node) => ({ ...node })));
    this.#cards = course.cards();
    this.#load = new CardLoad(this.#cards, settings.scheduling.retention);
    this.#failRate = Math.min(MOST_FAILED, 1 - passRateOf(tree.accuracy, settings.scheduling.pass_threshold));
    this.#towardsFail = new Map(this.#tree.nodes.map((node, place) => [node, (place * GOLDEN_RATIO) % 1]));
  }

  /** As they are after the days played so far. */
  fieldsOf(node: Node): Fields {
    return (this.#tree.get(node.id) ?? node).fields;
  }

  /** Plays on up to `end`, without that day. */
  until(end: Day): this {
    const { settings, today } = this.#course;
    const { from = today, exam } = this.#options;
    for (let day = addDays(from, this.days.length); day < end; day = addDays(day, 1)) {
      const played = { day, session: false, reviews: 0, new: 0, cards: 0, minutes: 0, waiting: 0, topics: [] };
      const sessions = sessionsOnDay(exam === undefined ? this.days.length + 1 : daysBetween(day, exam), settings);
      for (let session = 0; session < sessions; session++) this.#sit(played);
      this.days.push(played);
    }
    return this;
  }

  #sit(played: PlayedDay): void {
    const { day } = played;
    const { settings } = this.#course;
    const { scheduling } = settings;
    const { pace } = this.#tree;
    const cards = played.session ? { due: 0, fresh: 0 } : this.#review(day);
    const { budget, due, neverTested, frontier } = queueOf(this.#tree, settings, day, minutesForCards(cards.due, pace));
    const started = frontier.filter(this.#options.mayStart ?? Boolean).slice(0, budget.new);
    const share = played.reviews + budget.reviews;
    for (const { node } of [...due, ...neverTested]) {
      if (played.reviews === share) break;
      if (whyNotDelayed(node.fields, day, scheduling) !== null) continue;
      const sum = (this.#towardsFail.get(node) ?? 0) + this.#failRate;
      this.#towardsFail.set(node, sum % 1);
      node.fields = scoreTest(
        node.fields,
        { result: sum < 1 ? 'pass' : 'fail', day, confidence: null, tooSoon: null },
        scheduling,
      ).fields;
      played.reviews += 1;
      played.topics.push({ id: node.id, title: node.title, work: 'test' });
    }
    for (const node of started) {
      node.fields = study(node.fields, day).fields;
      played.topics.push({ id: node.id, title: node.title, work: 'learn' });
    }
    played.session = true;
    played.new += started.length;
    played.cards += cards.due + cards.fresh;
    played.minutes =
      played.reviews * pace.testMinutes + played.new * MINUTES_PER_NEW_NODE + minutesForCards(played.cards, pace);
    played.waiting = budget.waiting;
  }

  #review(day: Day): { due: number; fresh: number } {
    let open = 0;
    for (const [id, count] of this.#cards.unseen) {
      const node = this.#tree.get(id);
      if (node && (node.fields.status !== 'new' || isDeck(node))) open += count;
    }
    const { today, settings } = this.#course;
    return this.#load.review(daysBetween(today, day), open, settings.schedule.new_cards_per_day);
  }
}

/** How many sessions so many days have, spread evenly. */
export function sessionsIn(days: number, { schedule }: Weekly): number {
  return Math.max(0, Math.ceil((days * schedule.sessions_per_week) / 7));
}

/** The sessions on the day with this number. Day 1 has a session, and the weekly pattern extends to day 0 and before. */
function sessionsOnDay(day: number, { schedule: { sessions_per_week } }: Weekly): number {
  return Math.ceil((day * sessions_per_week) / 7) - Math.ceil(((day - 1) * sessions_per_week) / 7);
}

/** What playing that many days costs, in nodes queued. A count, unlike a clock, gives the same plan on every machine. */
export function effortOf(tree: Tree, days: number, settings: Weekly): number {
  return (tree.nodes.length + 20) * sessionsIn(days, settings);
}

const LONGEST_IDLE = 28;

/**
 * The days of the sessions that were let pass since the learner last did anything, the latest first.
 * A queue can come out a little better for a late start, by chance. So a verdict must hold from each of these days too.
 */
export function missedSessions({ tree, settings, today }: Course, exam: Day): Day[] {
  const missed: Day[] = [];
  const isIdleSince = (day: Day): boolean =>
    tree.nodes.every(({ fields }) => (fields.last_tested ?? day) <= day && (fields.last_studied ?? day) <= day);
  for (
    let day = addDays(today, -1);
    daysBetween(day, today) <= LONGEST_IDLE && isIdleSince(day);
    day = addDays(day, -1)
  ) {
    if (sessionsOnDay(daysBetween(day, exam), settings) > 0) missed.push(day);
  }
  return missed;
}
