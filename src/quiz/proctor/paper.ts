import { LstackError } from '../../core/errors.ts';
import type { Question } from '../../core/model/question.ts';
import type { Grade } from '../../core/model/quiz-event.ts';
import { outOfOrder } from './next-step.ts';
import type { Step } from './phase.ts';
import { type AskableItem, hasQuestion, liveItems } from './state.ts';
import { asking } from './verdict.ts';

/** Opens any question of a paper, to answer it or to change the answer. */
export function goTo(number: number): Step {
  return (quiz, phase) => {
    if (quiz.paper === null) throw new LstackError('refused', 'Only in a mock exam can you go to another question.');
    if (quiz.paper.isHandedIn || phase.name === 'time_up') throw outOfOrder('The paper is closed.', quiz, phase);
    const items = liveItems(quiz).filter(hasQuestion);
    const item = items[number - 1];
    if (item === undefined) throw new LstackError('usage', `Give the number of a question, from 1 to ${items.length}.`);
    return asking(quiz, item);
  };
}

export const handIn: Step = ({ paper }) => {
  if (paper === null)
    throw new LstackError('refused', 'Only a mock exam is handed in. End this quiz with `proctor finish`.');
  return paper.isHandedIn ? [] : [{ type: 'handed_in' }];
};

export function marksOf({ marks = 1 }: Pick<Question, 'marks'>): number {
  return marks;
}

/** A partial answer earns half, unless the judge said otherwise. */
export function marksEarned({ question, attempts }: AskableItem): number {
  const { verdict, marks } = attempts[0]?.verdict ?? {};
  if (verdict === 'partial') return marks ?? marksOf(question) / 2;
  return verdict === 'correct' ? marksOf(question) : 0;
}

/** Refuses marks that the question cannot have. */
export function verdictForMarks(marks: number, question: Pick<Question, 'marks'>): Grade {
  const most = marksOf(question);
  if (!(marks >= 0 && marks <= most)) throw new LstackError('usage', `Give a number of marks from 0 to ${most}.`);
  if (marks === most) return 'correct';
  return marks === 0 ? 'incorrect' : 'partial';
}
