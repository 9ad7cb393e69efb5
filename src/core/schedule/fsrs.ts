import { type FSRS, fsrs } from 'ts-fsrs';
import type { Rating } from '../model/verdict.ts';

/** What FSRS knows of one thing learnt. */
export interface Memory {
  /** Days until the chance of recall falls to 90%. */
  stability: number;
  /** From 1 to 10. */
  difficulty: number;
}

const GRADES: Record<Rating, number> = { again: 1, hard: 2, good: 3, easy: 4 };

/** The bounds of ts-fsrs, in days. */
export const STABILITY = { least: 0.001, most: 36_500 } as const;

/** The significant digits with which stability and difficulty are stored. */
const DIGITS = 4;

const models = new Map<number, FSRS>();

/** The bundle loads ts-fsrs at the first call, so a command that needs no memory never pays for it. */
function model(retention = 0.9): FSRS {
  const made = models.get(retention) ?? fsrs({ request_retention: retention, enable_fuzz: false });
  models.set(retention, made);
  return made;
}

/**
 * The memory after a review that comes `days` whole days after the previous one. The values are rounded as they are
 * stored, so a memory read back from a note gives the same schedule.
 */
export function review(before: Memory | null, days: number, rating: Rating): Memory {
  const { stability, difficulty } = model().next_state(before, days, GRADES[rating]);
  return { stability: rounded(stability), difficulty: rounded(difficulty) };
}

/** The chance of recall, from 0 to 1, `days` whole days after the last review. */
export function recallAfter({ stability }: Memory, days: number): number {
  return model().forgetting_curve(days, stability);
}

/** Whole days, at least 1, until the chance of recall falls to `retention`. */
export function daysUntil({ stability }: Memory, retention: number): number {
  return model(retention).next_interval(stability, 0);
}

/**
 * The memory of a card that SM-2 gave this interval in days and this ease, such as 2.5. The difficulty is the one at
 * which a right answer on the due day multiplies the stability by the ease.
 */
export function memoryOfInterval(interval: number, ease: number): Memory {
  const [scale = 0, damping = 0, spacing = 0] = model().parameters.w.slice(8);
  const stability = Math.min(STABILITY.most, interval);
  const growth = Math.exp(scale) * stability ** -damping * Math.expm1(0.1 * spacing);
  return { stability, difficulty: rounded(Math.min(10, Math.max(1, 11 - (ease - 1) / growth))) };
}

function rounded(value: number): number {
  return Number(value.toPrecision(DIGITS));
}
