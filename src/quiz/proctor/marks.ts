import { LstackError } from '../../core/errors.ts';
import type { Question } from '../../core/model/question.ts';
import type { Grade } from '../../core/model/verdict.ts';
import type { AskableItem } from './state.ts';

export function marksOf({ marks = 1 }: Pick<Question, 'marks'>): number {
  return marks;
}

/** A partial answer earns half, unless the judge said otherwise. */
export function marksEarned({ question, attempts }: AskableItem): number {
  const { verdict, marks } = attempts[0]?.verdict ?? {};
  if (verdict === 'partial') return marks ?? marksOf(question) / 2;
  return verdict === 'correct' ? marksOf(question) : 0;
}

/** Full marks are correct, none incorrect, and the rest partial. Throws for marks that the question cannot have. */
export function verdictForMarks(marks: number, question: Pick<Question, 'marks'>): Grade {
  const most = marksOf(question);
  if (!(marks >= 0 && marks <= most)) throw new LstackError('usage', `Give a number of marks from 0 to ${most}.`);
  if (marks === most) return 'correct';
  return marks === 0 ? 'incorrect' : 'partial';
}
