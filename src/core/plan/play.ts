import { addDays, type Day } from '../model/day.ts';
import type { Fields, Node } from '../model/node.ts';
import type { Settings } from '../model/settings.ts';
import type { Tree } from '../model/tree.ts';
import { MINUTES_PER_NEW_NODE } from '../schedule/load.ts';
import { queueOf } from '../schedule/queue.ts';
import { scoreTest, study, whyNotDelayed } from '../schedule/scoring.ts';

type Weekly = { schedule: Pick<Settings['schedule'], 'sessions_per_week'> };

export interface PlayedDay {
  day: Day;
  /** False on a day off. */
  session: boolean;
  reviews: number;
  new: number;
  minutes: number;
  /** Reviews that the session has no room for. */
  waiting: number;
}

/** A learner who does just what the real queue and budget offer, and passes every test. It plays on copies. */
export class Play {
  readonly days: PlayedDay[] = [];

  readonly #tree: Tree;
  readonly #settings: Settings;
  readonly #today: Day;
  readonly #mayStart: (node: Node) => boolean;

  constructor(tree: Tree, settings: Settings, today: Day, mayStart: (node: Node) => boolean = (): boolean => true) {
    const copies = tree.nodes.map((node) => ({ ...node }));
    this.#tree = tree.withNodes(copies);
    this.#settings = settings;
    this.#today = today;
    this.#mayStart = mayStart;
  }

  /** As they are after the days played so far. */
  fieldsOf(node: Node): Fields {
    return (this.#tree.get(node.id) ?? node).fields;
  }

  /** Plays on until that many days, today among them, are over. */
  through(days: number): void {
    while (this.days.length < days) {
      const ahead = this.days.length;
      const day = addDays(this.#today, ahead);
      const played = { day, session: false, reviews: 0, new: 0, minutes: 0, waiting: 0 };
      const sessions = sessionsIn(ahead + 1, this.#settings) - sessionsIn(ahead, this.#settings);
      for (let session = 0; session < sessions; session++) this.#sit(played);
      this.days.push(played);
    }
  }

  #sit(played: PlayedDay): void {
    const { day } = played;
    const { scheduling } = this.#settings;
    const { budget, due, neverTested, frontier, testMinutes } = queueOf(this.#tree, this.#settings, day);
    const started = frontier.filter(this.#mayStart).slice(0, budget.new);
    const share = played.reviews + budget.reviews;
    for (const { node } of [...due, ...neverTested]) {
      if (played.reviews === share) break;
      if (whyNotDelayed(node.fields, day, scheduling) !== null) continue;
      node.fields = scoreTest(node.fields, { result: 'pass', day, confidence: null, tooSoon: null }, scheduling).fields;
      played.reviews += 1;
    }
    for (const node of started) node.fields = study(node.fields, day).fields;
    played.session = true;
    played.new += started.length;
    played.minutes = played.reviews * testMinutes + played.new * MINUTES_PER_NEW_NODE;
    played.waiting = budget.waiting;
  }
}

/** How many sessions the next `days` days have. The first is today, and the rest are spread evenly. */
export function sessionsIn(days: number, { schedule }: Weekly): number {
  return Math.max(0, Math.ceil((days * schedule.sessions_per_week) / 7));
}

/** What playing that many days costs, in nodes queued. A count, unlike a clock, gives the same plan on every machine. */
export function effortOf(tree: Tree, days: number, settings: Weekly): number {
  return (tree.nodes.length + 20) * sessionsIn(days, settings);
}
