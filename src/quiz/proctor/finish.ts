import { styleNamed } from '../styles/styles.ts';
import type { Step } from './flow.ts';
import { outOfOrder } from './next-step.ts';
import { liveItems } from './state.ts';
import { scoreOf } from './tally.ts';

/** A quiz can end early, on the answers that it has. */
export const finishQuiz: Step = (quiz, phase) => {
  if (phase.name === 'finished') return [];
  if (phase.name === 'abandoned') throw outOfOrder('There is nothing to finish.', quiz, phase);
  if (quiz.flow.awaitsVerdict(phase)) throw outOfOrder('An answer has no verdict yet.', quiz, phase);
  const { quiz: id, style, scope, title } = quiz.started;
  const complete = quiz.flow.phase(quiz).name === 'done' && liveItems(quiz).every(({ asked }) => asked);
  const bonus = (complete && styleNamed(style)?.bonus?.(quiz)) || undefined;
  const { prediction } = quiz;
  return [{ type: 'finished', quiz: id, style, scope, title, ...scoreOf(quiz), complete, prediction, bonus }];
};
