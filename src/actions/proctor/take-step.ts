import { dayAt } from '../../core/model/day.ts';
import type { Stamp } from '../../core/model/event.ts';
import type { QuizEvent } from '../../core/model/quiz-event.ts';
import { phaseOf, type Quiz, type Step, settle } from '../../quiz/proctor/flow.ts';
import { applyEvent } from '../../quiz/proctor/fold.ts';
import { outOfOrder } from '../../quiz/proctor/next-step.ts';
import type { Phase } from '../../quiz/proctor/phase.ts';
import type { Context, Moment } from '../../vault/context.ts';
import { stamp } from '../../vault/evidence/file.ts';
import { appendToQuiz, logUngradedCard, requireQuiz } from '../../vault/evidence/quiz-file.ts';
import { saveNotebookPage } from '../../vault/write/notebook-file.ts';

export interface Stepped {
  quiz: Quiz;
  phase: Phase;
  /** Whether the quiz's notebook page was saved, as it is after a verdict is given or voided. */
  saved: boolean;
}

/** Runs steps of the open quiz. Their events are in the store before this returns, or none of them is. */
export function takeStep(context: Context, ...steps: Step[]): Stepped {
  return context.store.exclusive(() => {
    const quiz = requireQuiz(context.store);
    const moment = momentOf(context, quiz);
    const phase = phaseOf(quiz, moment);
    if (phase.name === 'expired' || quiz.ended !== null) throw outOfOrder('No quiz is under way.', quiz, phase);
    const saved = record(moment, quiz, [settle, ...steps, settle]);
    return { quiz, phase: phaseOf(quiz, moment), saved };
  });
}

/**
 * Runs the steps and appends their events; each step sees the events of those before it. The caller holds the lock.
 * Returns whether the notebook page was saved.
 */
export function record(moment: Moment, quiz: Quiz, steps: readonly Step[]): boolean {
  const events: (QuizEvent & Stamp)[] = [];
  for (const step of steps) {
    for (const event of step(quiz, phaseOf(quiz, moment))) {
      if (['voided', 'dropped', 'taken_back', 'abandoned'].includes(event.type)) logUngradedCard(moment, quiz);
      // A quiz that runs past midnight stays on the day of its first answer.
      const today = quiz.day ?? moment.today;
      const showsKeyLate = today < moment.today && (event.type === 'verdict' || event.type === 'revealed');
      const stamped = stamp({ ...moment, today }, showsKeyLate ? { ...event, shown_on: moment.today } : event);
      applyEvent(quiz, stamped);
      events.push(stamped);
    }
  }
  appendToQuiz(moment.store, quiz, events);
  if (!quiz.flow.keepsNotebook) return false;
  const judged = events.some((event) => event.type === 'verdict' || ('cancels' in event && event.cancels.length > 0));
  // The page holds back the key of a question that can be tried again, until the quiz ends.
  const freesKey = quiz.conduct.retry && quiz.day !== null && events.length > 0 && quiz.ended !== null;
  return (judged || freesKey) && saveNotebookPage(moment.store, quiz);
}

/** Finds today from the quiz's own file, so that a step need not read the settings. */
export function momentOf({ store, now, today }: Context, quiz: Quiz): Moment {
  return { store, now, today: today ?? dayAt(now, quiz.started.day_starts_at) };
}
