import { DEFAULT_SETTINGS } from '../core/settings.ts';
import { QUIZ_WORDS } from '../locales/quiz.ts';
import { speaker } from '../locales/wording.ts';
import { phaseWhileOpen } from './phase.ts';
import type { Quiz } from './state.ts';
import { leftUnanswered, tallyNodes } from './tally.ts';

/** What ending a test now would cost, to be told before the learner stops. It names no node, as a drill hides them. */
export function costOfStopping(quiz: Quiz): string | null {
  const { nodes, language, pass_threshold = DEFAULT_SETTINGS.scheduling.pass_threshold } = quiz.started;
  if (quiz.ended !== null || quiz.conduct.min_answers === null || nodes.length === 0) return null;
  if (phaseWhileOpen(quiz).name === 'done') return null;
  const unscored = nodes.length - tallyNodes(quiz, pass_threshold).filter(({ result }) => result !== null).length;
  const say = speaker(QUIZ_WORDS, language);
  return say((w) => {
    const outcome = unscored === 0 ? w.stopScores : w.stopLeaves(unscored, nodes.length);
    return leftUnanswered(quiz) === null ? outcome : `${w.stopMisses} ${outcome}`;
  });
}
