import type { Day } from '../model/day.ts';
import type { CardSupply } from '../schedule/budget.ts';
import type { NewCardLimits } from './unseen-cards.ts';

/** A learner's cards, as much as a plan needs of them. */
export interface Cards {
  /** For each card that has a memory: the days from today until it is due, and its interval. */
  scheduled: readonly { days: number; interval: number }[];
  /** By node id: how many cards no review has shown yet. */
  unseen: ReadonlyMap<string, number>;
  limits: NewCardLimits;
  /** By node id: how many new cards today's reviews have shown. */
  metToday: ReadonlyMap<string, number>;
  /** By exam: how many of its cards were last seen before its last week. */
  lackingFinal: ReadonlyMap<Day, number>;
}

/** Days: about what FSRS gives a card that is always known. */
const INTERVALS = [1, 3, 8, 20, 50, 125, 300];

/** Plays the daily review in expected numbers, and not card by card. */
export class CardLoad {
  /** By the day on which they fall due: how many cards are at each of the intervals. */
  readonly #due = new Map<number, number[]>();
  readonly #retention: number;

  /** Days count from today, so a play that starts earlier has negative ones. */
  constructor({ scheduled }: Cards, retention: number) {
    this.#retention = retention;
    for (const { days, interval } of scheduled)
      this.#add(
        days,
        Math.max(
          0,
          INTERVALS.findLastIndex((rung) => rung <= interval),
        ),
        1,
      );
  }

  dueOn(day: number): Pick<CardSupply, 'onTime' | 'overdue'> {
    let [onTime, overdue] = [0, 0];
    for (const [on, counts] of this.#due) {
      if (on === day) onTime += sum(counts);
      else if (on < day) overdue += sum(counts);
    }
    return { onTime: Math.round(onTime), overdue: Math.round(overdue) };
  }

  /** One review on `day`. Where it takes only some of the due cards, the most overdue are left. */
  review(day: number, due: number, fresh: number): void {
    let room = due;
    for (const [on, counts] of [...this.#due].filter(([on]) => on <= day).sort(([a], [b]) => b - a)) {
      const cards = sum(counts);
      // Expected numbers have fractions, and `due` is rounded: under one card is not left over.
      const taken = cards - room < 1 ? 1 : Math.max(0, room) / cards;
      room -= cards * taken;
      counts.forEach((count, step) => {
        this.#grade(day, step + 1, count * taken);
        counts[step] = count * (1 - taken);
      });
      if (taken === 1) this.#due.delete(on);
    }
    this.#grade(day, 1, fresh);
  }

  #grade(day: number, stepIfKnown: number, count: number): void {
    const step = Math.min(stepIfKnown, INTERVALS.length - 1);
    this.#add(day + (INTERVALS[step] ?? 1), step, count * this.#retention);
    this.#add(day + 1, 0, count * (1 - this.#retention));
  }

  #add(day: number, step: number, count: number): void {
    const counts = this.#due.get(day) ?? [];
    counts[step] = (counts[step] ?? 0) + count;
    this.#due.set(day, counts);
  }
}

function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
