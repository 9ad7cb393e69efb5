import type { Day } from '../core/model/day.ts';

/** A miss opens a mistake. A correct answer on a later day, to the question or to its parallel, closes it. */
export interface Mistake {
  question: string;
  node: string | null;
  prompt: string;
  opened: Day;
  last_missed: Day;
  misses: number;
  /** The quiz and item of the latest miss; null if that was in a review or another tool, which have no notebook page. */
  quiz: string | null;
  item: number | null;
  cause: 'gap' | 'misconception' | null;
}

/** Oldest first. */
export function openMistakes({ mistakes }: { mistakes: ReadonlyMap<string, Mistake> }): Mistake[] {
  return [...mistakes.values()];
}
