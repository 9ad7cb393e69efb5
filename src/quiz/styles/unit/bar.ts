import { XP } from '../../../progress/standing.ts';
import { phaseWhileOpen } from '../../phase.ts';
import type { Quiz } from '../../state.ts';
import { scoreOf } from '../../tally.ts';

export const BAR_PERCENT = 85;

export function reachesBar({ correct, total }: { correct: number; total: number }): boolean {
  return total > 0 && correct * 100 >= total * BAR_PERCENT;
}

export function isComplete(quiz: Quiz): boolean {
  return phaseWhileOpen(quiz).name === 'done';
}

/** Stopping while ahead is no pass. */
export function hasPassed(quiz: Quiz): boolean {
  return isComplete(quiz) && reachesBar(scoreOf(quiz));
}

export function bonusOf(quiz: Quiz): number {
  return hasPassed(quiz) && quiz.conduct.min_answers !== null ? XP.unit : 0;
}
