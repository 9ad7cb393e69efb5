import type { Node } from '../../core/model/node.ts';
import { countConfidentMisses } from '../../core/schedule/calibration-gap.ts';
import { idSinceQuiz } from '../../progress/renames.ts';
import type { Quiz } from '../../quiz/proctor/flow.ts';
import { firstTries } from '../../quiz/proctor/tally.ts';
import type { Store } from '../store.ts';
import { historySince } from './history.ts';
import { quizIfReadable } from './quiz-file.ts';
import type { ReadTotals } from './totals.ts';

/**
 * Counts the confident misses in a node's last test. Null unless that was a quiz in which each answer had its own
 * confidence. No evidence is read before the first call, and none twice.
 */
export function confidentMissReader(store: Store, evidence: () => ReadTotals): (node: Node) => number | null {
  const quizzes = new Map<string, Quiz | null>();
  return ({ id, fields }) => {
    const { totals } = evidence();
    const test = totals.nodes.get(id)?.recorded.findLast(({ result }) => result !== null);
    // Frontmatter that was edited since speaks of a test that the evidence does not have.
    if (!test?.quiz || test.day !== fields.last_tested || test.result !== fields.last_result) return null;
    if (!quizzes.has(test.quiz)) quizzes.set(test.quiz, quizIfReadable(store, test.quiz));
    const quiz = quizzes.get(test.quiz);
    const idThen = quiz ? idInQuiz(store, quiz, id) : undefined;
    if (!quiz || idThen === undefined || quiz.stated.has(idThen)) return null;
    return countConfidentMisses(firstTries(quiz).flatMap(({ answer }) => (answer.node === idThen ? answer : [])));
  };
}

function idInQuiz(store: Store, { started }: Quiz, id: string): string | undefined {
  const ids = started.nodes.map((node) => node.id);
  if (ids.includes(id)) return id;
  const renames = historySince(store, started.quiz).renames;
  return ids.find((old) => idSinceQuiz(renames, started.quiz, old) === id);
}
