import type { Day } from '../core/day.ts';
import { type Answer, firstAttempts, isMiss } from './history.ts';

export interface Mistake {
  question: string;
  node: string | null;
  prompt: string;
  opened: Day;
  last_missed: Day;
  misses: number;
  /** The quiz and item of the latest miss. */
  quiz: string;
  item: number;
  cause: 'gap' | 'misconception' | null;
}

/**
 * A miss opens a mistake. A correct answer on a later day, to the question or to its parallel, closes it.
 * They come oldest first.
 */
export function openMistakes(answers: readonly Answer[]): Mistake[] {
  const open = new Map<string, Mistake>();
  trackMistakes(open, firstAttempts({ answers }));
  return [...open.values()];
}

/** Moves the open mistakes, by question id, on by some more first attempts. */
export function trackMistakes(open: Map<string, Mistake>, counted: readonly Answer[]): void {
  for (const answer of counted) {
    const question = answer.parallel !== undefined && open.has(answer.parallel) ? answer.parallel : answer.question;
    const earlier = open.get(question);
    if (answer.verdict === 'correct') {
      if (earlier !== undefined && answer.day > earlier.last_missed) open.delete(question);
    } else if (isMiss(answer.verdict)) {
      open.set(question, {
        question,
        node: answer.node,
        prompt: earlier?.prompt ?? answer.prompt ?? '',
        opened: earlier?.opened ?? answer.day,
        last_missed: answer.day,
        misses: (earlier?.misses ?? 0) + 1,
        quiz: answer.quiz,
        item: answer.item,
        cause: answer.cause ?? earlier?.cause ?? null,
      });
    }
  }
}
