import { type Confidence, isConfidence } from '../../core/model/node.ts';
import type { QuizNode } from '../../core/model/quiz-event.ts';
import { passes, type Result } from '../../core/model/result.ts';
import type { Answer } from '../../progress/history.ts';
import { type AskableItem, hasQuestion, isVoidedMiss, isWarmUp, liveItems, nodeIdOf, type QuizState } from './state.ts';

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
  unscored: 'never_scores' | 'too_few' | 'slips' | 'unfinished' | 'disputed' | null;
  confidence: Confidence | null;
}

/** The first verdict of each question that counts, in the order of asking. */
export function firstTries(quiz: QuizState): FirstTry[] {
  return liveItems(quiz)
    .filter(hasQuestion)
    .flatMap((item) => {
      const answer = item.attempts[0]?.verdict;
      if (answer === undefined || item.repeat > 0 || answer.verdict === 'unmarked' || isWarmUp(quiz, item)) return [];
      return [{ item, answer, earned: answer.verdict === 'correct' && answer.hinted !== true }];
    });
}

/** The score of the whole quiz. A slip loses its point here, although its node's result leaves it out. */
export function scoreOf(quiz: QuizState): { correct: number; total: number } {
  const tries = firstTries(quiz);
  const left = leftUnanswered(quiz) === null ? 0 : 1;
  return { correct: tries.filter(({ earned }) => earned).length, total: tries.length + left };
}

/**
 * In a test, the question that was shown and has no answer. It counts as a miss, or a learner could dodge a hard
 * question by stopping.
 */
export function leftUnanswered(quiz: QuizState): AskableItem | null {
  const { current, conduct, day } = quiz;
  if (current === null || conduct.min_answers === null || day === null || isWarmUp(quiz, current)) return null;
  return current.attempts.length === 0 && !current.voided && current.question.answer !== null ? current : null;
}

/** A tally for each node that has a counted answer, as if the quiz ended now. */
export function tallyNodes(quiz: QuizState, passThreshold: number): NodeTally[] {
  const tries = firstTries(quiz);
  const left = leftUnanswered(quiz);
  return quiz.started.nodes.flatMap((node) => {
    const own = tries.filter(({ answer }) => answer.node === node.id);
    const unanswered = left?.question.node === node.id ? 1 : 0;
    return own.length + unanswered === 0 ? [] : [tallyNode(quiz, node, own, unanswered, passThreshold)];
  });
}

function tallyNode(
  quiz: QuizState,
  node: QuizNode,
  tries: readonly FirstTry[],
  unanswered: number,
  threshold: number,
): NodeTally {
  const correct = tries.filter(({ earned }) => earned).length;
  const answered = tries.filter(({ answer }) => answer.verdict !== 'slip').length;
  const total = answered + unanswered;
  const unasked = unaskedOf(quiz, node);
  const passesOutOf = (questions: number): boolean => passes(`${correct}/${questions}`, threshold);
  const needed = quiz.conduct.min_answers;
  let unscored: NodeTally['unscored'] = null;
  if (needed === null) unscored = 'never_scores';
  else if (total === 0 || (total < needed && !wasAskedInFull(quiz, node, unasked))) unscored = 'too_few';
  else if (passesOutOf(total) && !passesOutOf(tries.length + unanswered)) unscored = 'slips';
  // Right answers with too many questions unasked, such as 2 of 2 with 4 to go, are neither a pass nor a fail.
  else if (unasked > 0 && passesOutOf(answered) && !passesOutOf(tries.length + unanswered + unasked))
    unscored = 'unfinished';
  else if (passesOutOf(total) && !passes(`${undisputed(quiz, node, tries)}/${total + unasked}`, threshold))
    unscored = 'disputed';
  const lastStated = tries.map(({ answer }) => answer.confidence).findLast(isConfidence) ?? null;
  const confidence = quiz.stated.get(node.id) ?? lastStated;
  return { node, correct, total, result: unscored === null ? `${correct}/${total}` : null, unscored, confidence };
}

/**
 * The points that a pass may rest on. One voided miss of a node can be made good by its replacement. With more, no
 * replacement of a miss helps, or a learner could void misses until only right answers were left.
 */
function undisputed(quiz: QuizState, node: QuizNode, tries: readonly FirstTry[]): number {
  const voidedMisses = quiz.items.filter((item) => nodeIdOf(item) === node.id && isVoidedMiss(item)).length;
  return tries.filter(({ item, earned }) => earned && !(item.secondChance && voidedMisses > 1)).length;
}

/**
 * The node's questions that were never shown, and those that were voided with none to take their place. A card that
 * was deleted before it was shown is not among them.
 */
function unaskedOf(quiz: QuizState, node: QuizNode): number {
  const own = quiz.items.filter((item) => nodeIdOf(item) === node.id && item.question?.answer !== null);
  return own.filter(({ asked, voided }) =>
    voided === undefined ? !asked : (asked || voided.type === 'voided') && voided.opens === undefined,
  ).length;
}

/**
 * Whether the quiz asked all the node's stored questions. False for a node that has none: one answer to a fresh
 * question is too little to move a status.
 */
function wasAskedInFull(quiz: QuizState, node: QuizNode, unasked: number): boolean {
  const stored = liveItems(quiz).filter(({ question }) => question?.node === node.id && question.origin !== 'fresh');
  return node.stored > 0 && unasked === 0 && stored.length >= node.stored;
}
