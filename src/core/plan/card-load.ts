/** A learner's cards, as much as a plan needs of them. */
export interface Cards {
  /** For each card that has a memory: the days from today until it is due, and its interval. */
  scheduled: readonly { days: number; interval: number }[];
  /** By node id: how many cards no review has shown yet. */
  unseen: ReadonlyMap<string, number>;
}

export const NO_CARDS: Cards = { scheduled: [], unseen: new Map() };

/** Days: about what FSRS gives a card that is always known. */
const INTERVALS = [1, 3, 8, 20, 50, 125, 300];

/** Plays the daily review in expected numbers, and not card by card. */
export class CardLoad {
  /** By the day on which they fall due: how many cards are at each of the intervals. */
  readonly #due = new Map<number, number[]>();
  readonly #retention: number;
  #met = 0;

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

  /** One review on `day`. `open` is how many of the unseen cards could have been met by now. */
  review(day: number, open: number, mostNew: number): { due: number; fresh: number } {
    let due = 0;
    for (const [on, counts] of [...this.#due].filter(([on]) => on <= day)) {
      this.#due.delete(on);
      counts.forEach((count, step) => {
        due += count;
        this.#grade(day, step + 1, count);
      });
    }
    const fresh = Math.max(0, Math.min(mostNew, open - this.#met));
    this.#met += fresh;
    this.#grade(day, 1, fresh);
    return { due: Math.round(due), fresh };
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
