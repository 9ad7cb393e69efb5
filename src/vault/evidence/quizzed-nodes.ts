import { phaseOf, type Quiz } from '../../quiz/proctor/flow.ts';
import { nodeIdOf } from '../../quiz/proctor/state.ts';
import type { Moment } from '../context.ts';
import { historySince } from './history.ts';
import { latestQuiz } from './quiz-file.ts';

const OVER = ['done', 'expired', 'finished', 'abandoned'];

/** The ids of the nodes that the open quiz asks about, while any of its questions is left. A review has no answers to hide. */
export function quizzedNodes(moment: Moment): Set<string | null> {
  const quiz = latestQuiz(moment.store);
  return quiz?.flow.testsTopics ? nodesAsked(moment, quiz) : new Set();
}

/** The ids of the nodes that a quiz of any kind asks about. Empty once it is over. */
export function nodesAsked(moment: Moment, quiz: Quiz | null): Set<string | null> {
  if (quiz === null || OVER.includes(phaseOf(quiz, moment).name)) return new Set();
  const ids = new Set(quiz.items.map(nodeIdOf));
  for (const { from, to } of historySince(moment.store, quiz.started.quiz).renames) if (ids.has(from)) ids.add(to);
  return ids;
}
