import { type Confidence, isConfidence } from '../core/node.ts';
import type { QuizNode } from '../core/quiz-event.ts';
import { passes, type Result } from '../core/result.ts';
import type { Answer } from '../progress/history.ts';
import { type AskableItem, hasQuestion, liveItems, nodeIdOf, type Quiz } from './state.ts';

export interface FirstTry {
  item: AskableItem;
  answer: Answer;
  /** Correct, without a requested hint. */
  earned: boolean;
}

export interface NodeTally {
  node: QuizNode;
  correct: number;
  total: number;
  /** Null when the answers stay evidence only; `unscored` then says why. */
  result: Result | null;
  unscored: 'never_scores' | 'too_few' | 'slips' | null;
  confidence: Confidence | null;
}

/** The first verdict of each question that counts, in the order of asking. */
export function firstTries(quiz: Quiz): FirstTry[] {
  return liveItems(quiz)
    .filter(hasQuestion)
    .flatMap((item) => {
      const answer = item.attempts[0]?.verdict;
      if (answer === undefined || answer.verdict === 'unmarked') return [];
      return [{ item, answer, earned: answer.verdict === 'correct' && answer.hinted !== true }];
    });
}

/** A slip is lost here, though it is left out of its node's result. */
export function scoreOf(quiz: Quiz): { correct: number; total: number } {
  const tries = firstTries(quiz);
  return { correct: tries.filter(({ earned }) => earned).length, total: tries.length };
}

/** One for each node that has a counted answer. */
export function tallyNodes(quiz: Quiz, passThreshold: number): NodeTally[] {
  const tries = firstTries(quiz);
  return quiz.started.nodes.flatMap((node) => {
    const own = tries.filter(({ answer }) => answer.node === node.id);
    return own.length === 0 ? [] : [tallyNode(quiz, node, own, passThreshold)];
  });
}

function tallyNode(quiz: Quiz, node: QuizNode, tries: readonly FirstTry[], passThreshold: number): NodeTally {
  const correct = tries.filter(({ earned }) => earned).length;
  const total = tries.filter(({ answer }) => answer.verdict !== 'slip').length;
  const result: Result = `${correct}/${total}`;
  const needed = quiz.conduct.min_answers;
  let unscored: NodeTally['unscored'] = null;
  if (needed === null) unscored = 'never_scores';
  else if (total === 0 || (total < needed && !hadAllItHas(quiz, node))) unscored = 'too_few';
  else if (passes(result, passThreshold) && !passes(`${correct}/${tries.length}`, passThreshold)) unscored = 'slips';
  const lastStated = tries.map(({ answer }) => answer.confidence).findLast(isConfidence) ?? null;
  const confidence = quiz.stated.get(node.id) ?? lastStated;
  return { node, correct, total, result: unscored === null ? result : null, unscored, confidence };
}

/** A node with no stored question never has: one fresh answer is too little to move a status. */
function hadAllItHas(quiz: Quiz, node: QuizNode): boolean {
  const own = quiz.items.filter((item) => nodeIdOf(item) === node.id);
  const had = own.filter((item) => item.voided !== undefined || item.attempts[0]?.verdict !== undefined);
  const storedHad = had.filter(({ question }) => question?.origin !== 'fresh').length;
  return node.stored > 0 && storedHad >= node.stored && had.length === own.length;
}
