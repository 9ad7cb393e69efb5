import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import { type Exam, planOf } from '../../core/plan/plan.ts';
import { hasExamDate } from '../../core/plan/scope.ts';
import { latestQuiz } from '../../vault/evidence/quiz-file.ts';
import { openVault } from '../../vault/read/open.ts';
import { openCourse } from '../../vault/read/study-plan.ts';
import type { Store } from '../../vault/store.ts';
import { action } from '../action.ts';
import { type Today, todayOf } from './due.ts';

export interface Home {
  queue: Today;
  /** The nearest exam that is not past and covers a topic. */
  exam: Exam | null;
  /** The title of a quiz that was begun and not ended. What is left of a review is in the queue. */
  openQuiz: string | null;
}

/** Where the learner is, from one reading of the vault. */
export const home = action(z.strictObject({}), (context): Home => {
  const vault = openVault(context);
  const { tree, settings } = vault;
  const exams = hasExamDate(tree, settings) ? planOf(openCourse(vault), 'glance').exams : [];
  const exam = exams.find(({ days_left, nodes }) => days_left >= 0 && nodes > 0) ?? null;
  return { queue: todayOf(vault), exam, openQuiz: openQuizIn(context.store) };
});

/** The open quiz's title. An unreadable quiz file gives null here, as `lint` and the quiz commands report it. */
function openQuizIn(store: Store): string | null {
  try {
    const quiz = latestQuiz(store);
    return quiz?.ended === null && !quiz.flow.givesWay ? quiz.started.title : null;
  } catch (error) {
    if (error instanceof LstackError) return null;
    throw error;
  }
}
