import { type Confidence, isConfidence } from '../../core/model/node.ts';
import type { QuizNode } from '../../core/model/quiz-event.ts';
import { passes, type Result } from '../../core/model/result.ts';
import { DEFAULT_SETTINGS } from '../../core/model/settings.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import type { Answer } from '../../progress/history.ts';
import { phaseWhileOpen } from './phase.ts';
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
  unscored: 'never_scores' | 'too_few' | 'slips' | 'unfinished' | null;
  confidence: Confidence | null;
}

/** The first verdict of each question that counts, in the order of asking. */
export function firstTries(quiz: Quiz): FirstTry[] {
  return liveItems(quiz)
    .filter(hasQuestion)
    .flatMap((item) => {
      const answer = item.attempts[0]?.verdict;
      if (answer === undefined || item.repeat > 0 || answer.verdict === 'unmarked') return [];
      return [{ item, answer, earned: answer.verdict === 'correct' && answer.hinted !== true }];
    });
}

/** A slip is lost here, though it is left out of its node's result. */
export function scoreOf(quiz: Quiz): { correct: number; total: number } {
  const tries = firstTries(quiz);
  const left = leftUnanswered(quiz) === null ? 0 : 1;
  return { correct: tries.filter(({ earned }) => earned).length, total: tries.length + left };
}

/** In a test, the question that was shown and has no answer. It is a miss, or stopping would dodge every hard one. */
function leftUnanswered({ current, conduct, day }: Quiz): AskableItem | null {
  if (current === null || conduct.min_answers === null || day === null) return null;
  return current.attempts.length === 0 && !current.voided && current.question.answer !== null ? current : null;
}

/** One for each node that has a counted answer, as if the quiz ended now. */
export function tallyNodes(quiz: Quiz, passThreshold: number): NodeTally[] {
  const tries = firstTries(quiz);
  const left = leftUnanswered(quiz);
  return quiz.started.nodes.flatMap((node) => {
    const own = tries.filter(({ answer }) => answer.node === node.id);
    const ownLeft = left?.question.node === node.id ? 1 : 0;
    return own.length + ownLeft === 0 ? [] : [tallyNode(quiz, node, own, ownLeft, passThreshold)];
  });
}

function tallyNode(quiz: Quiz, node: QuizNode, tries: readonly FirstTry[], left: number, threshold: number): NodeTally {
  const correct = tries.filter(({ earned }) => earned).length;
  const answered = tries.filter(({ answer }) => answer.verdict !== 'slip').length;
  const total = answered + left;
  const unasked = unaskedOf(quiz, node);
  const passesOutOf = (questions: number): boolean => passes(`${correct}/${questions}`, threshold);
  const needed = quiz.conduct.min_answers;
  let unscored: NodeTally['unscored'] = null;
  // A paper asks about topics that were never studied, and missing those is no reason to begin their reviews.
  const isUnstudied = quiz.paper !== null && node.status === 'new' && total > 0 && !passesOutOf(total);
  if (needed === null || isUnstudied) unscored = 'never_scores';
  else if (total === 0 || (total < needed && !hadAllItHas(quiz, node, unasked))) unscored = 'too_few';
  else if (passesOutOf(total) && !passesOutOf(tries.length + left)) unscored = 'slips';
  // Good answers with too much left out prove nothing, but they are no fail either.
  else if (unasked > 0 && passesOutOf(answered) && !passesOutOf(tries.length + left + unasked)) unscored = 'unfinished';
  const lastStated = tries.map(({ answer }) => answer.confidence).findLast(isConfidence) ?? null;
  const confidence = quiz.stated.get(node.id) ?? lastStated;
  return { node, correct, total, result: unscored === null ? `${correct}/${total}` : null, unscored, confidence };
}

/** The node's questions that were never shown, and those that were shown and voided with none to take their place. */
function unaskedOf(quiz: Quiz, node: QuizNode): number {
  const own = quiz.items.filter((item) => nodeIdOf(item) === node.id && item.question?.answer !== null);
  return own.filter(({ asked, voided }) => (voided === undefined ? !asked : asked && voided.opens === undefined))
    .length;
}

/** A node with no stored question never has: one fresh answer is too little to move a status. */
function hadAllItHas(quiz: Quiz, node: QuizNode, unasked: number): boolean {
  const stored = liveItems(quiz).filter(({ question }) => question?.node === node.id && question.origin !== 'fresh');
  return node.stored > 0 && unasked === 0 && stored.length >= node.stored;
}

/** What ending a test now would cost, to be told before the learner stops. It names no node, as a drill hides them. */
export function costOfStopping(quiz: Quiz): string | null {
  const { nodes, language, pass_threshold = DEFAULT_SETTINGS.scheduling.pass_threshold } = quiz.started;
  if (quiz.ended !== null || quiz.paper !== null || quiz.conduct.min_answers === null || nodes.length === 0)
    return null;
  if (phaseWhileOpen(quiz).name === 'done') return null;
  const results = tallyNodes(quiz, pass_threshold).flatMap(({ result }) => result ?? []);
  const unscored = nodes.length - results.length;
  const failed = results.filter((result) => !passes(result, pass_threshold)).length;
  const say = speaker(QUIZ_WORDS, language);
  return say((w) => {
    const outcome = unscored === 0 ? w.stopScores : w.stopLeaves(unscored, nodes.length);
    return [leftUnanswered(quiz) && w.stopMisses, failed > 0 && w.stopFails(failed), outcome].filter(Boolean).join(' ');
  });
}
