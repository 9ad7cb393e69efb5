import type { Day } from '../core/model/day.ts';
import { type Answer, isMiss } from './history.ts';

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

/**
 * Moves the open mistakes, by question id, on by one first attempt.
 * A miss opens a mistake. A correct answer on a later day, to the question or to its parallel, closes it.
 */
export function trackMistake(open: Map<string, Mistake>, answer: Answer): void {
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
      ...(answer.style === 'review' ? { quiz: null, item: null } : { quiz: answer.quiz, item: answer.item }),
      cause: answer.cause ?? earlier?.cause ?? null,
    });
  }
}

/** Oldest first. */
export function openMistakes({ mistakes }: { mistakes: ReadonlyMap<string, Mistake> }): Mistake[] {
  return [...mistakes.values()];
}
