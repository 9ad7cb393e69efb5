import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import { liveItems, nodeIdOf, type QuizState } from './state.ts';

export interface WarmUpResult {
  /** The ids of the prerequisite, and of the topic that builds on it. */
  node: string;
  for: string;
  correct: number;
  total: number;
  /** One line for the learner. */
  line: string;
}

/** How each warm-up went, leaving out any that has no answer. */
export function warmUpResults(quiz: QuizState): WarmUpResult[] {
  const { warm_ups = [], nodes, language } = quiz.started;
  const say = speaker(QUIZ_WORDS, language);
  const titleOf = (id: string): string => nodes.find((node) => node.id === id)?.title ?? id;
  return warm_ups.flatMap((warmUp) => {
    const own = liveItems(quiz).filter((item) => nodeIdOf(item) === warmUp.node);
    const answers = own.flatMap(({ attempts }) => attempts[0]?.verdict ?? []);
    const total = answers.length;
    const correct = answers.filter(({ verdict, hinted }) => verdict === 'correct' && !hinted).length;
    const line = say((w) =>
      (correct === total ? w.warmUpHeld : w.warmUpMissed)(
        titleOf(warmUp.for),
        titleOf(warmUp.node),
        `${correct}/${total}`,
      ),
    );
    return total === 0 ? [] : [{ ...warmUp, correct, total, line }];
  });
}
