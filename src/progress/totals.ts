import type { Day } from '../core/day.ts';
import { type Tallies, tallyConfidence } from './calibration.ts';
import { firstAttempts, type History } from './history.ts';
import { type Mistake, trackMistakes } from './mistakes.ts';
import { type Climber, climb, newClimber } from './standing.ts';
import { countDays, type StudyDay } from './study-days.ts';

/** All that a report needs of the answers. */
export class Totals {
  readonly climber: Climber = newClimber();
  readonly days = new Map<Day, StudyDay>();
  readonly confidence: Tallies = new Map();
  readonly mistakes = new Map<string, Mistake>();
  readonly #paid = new Set<string>();

  /** A whole history, or the next of its stretches of whole days. */
  add(stretch: History): this {
    const counted = firstAttempts(stretch);
    climb(this.climber, counted, stretch.finished, this.#paid);
    countDays(this.days, counted, stretch.answers);
    tallyConfidence(this.confidence, counted);
    trackMistakes(this.mistakes, counted);
    return this;
  }
}
