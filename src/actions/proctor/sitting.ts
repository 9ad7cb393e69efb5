import * as z from 'zod/mini';
import { hashText } from '../../core/hash.ts';
import { clearLetterOf } from '../../quiz/marking/choice.ts';
import { freeHint } from '../../quiz/proctor/hint.ts';
import type { Asking, Marking, Overview } from '../../quiz/proctor/replies.ts';
import { nodeOf, type Quiz } from '../../quiz/proctor/state.ts';
import { requireQuiz } from '../../vault/evidence/quiz-file.ts';
import { action } from '../action.ts';
import { status } from './steps.ts';

export interface Sitting extends Overview {
  question: Asking | null;
  marking: Marking | null;
  if_stopped: string | null;
  /** Changes whenever the quiz moves, so that a step can say what it was meant for. */
  place: string;
  /** The hint that the learner has asked for. */
  hint_given: string | null;
  /** Whether the question is a choice with more than one right option. */
  several: boolean;
  /** The answer that picks each option. */
  picks: string[];
  /** The note that the question's links and images are relative to. */
  note: string | null;
}

/** All that a door with no memory needs to show the open quiz. Null when none is open. */
export const sitting = action(z.strictObject({}), (context): Sitting | null => {
  const state = status(context, {});
  if (state.phase === 'none' || state.phase === 'finished' || state.phase === 'abandoned') return null;
  const { question, marking } = state;
  const quiz = requireQuiz(context.root, state.quiz);
  const item = question === null ? null : quiz.current;
  const hint_given = item?.hints ? hintOf(quiz) : null;
  const moved = [state.quiz, state.phase, state.total, question?.id, marking?.attempt, marking?.verdict];
  return {
    ...state,
    place: hashText(JSON.stringify(moved)),
    hint_given,
    picks: item?.question.options?.map((_, place, options) => clearLetterOf(place, options)) ?? [],
    several: (item?.question.right?.length ?? 0) > 1,
    note: (item && nodeOf(quiz, item)?.path) ?? null,
  };
});

function hintOf({ current, started }: Quiz): string | null {
  return current && freeHint(current.question, started.language);
}
