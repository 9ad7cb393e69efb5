import type { Node } from '../model/node.ts';
import { parseResult, passes, type Result, shareCorrect } from '../model/result.ts';

export interface Tally {
  correct: number;
  total: number;
}

/** What the evidence holds of one topic. A result with no quiz was entered by hand, so its answers are not in the tally. */
interface Recorded extends Tally {
  /** The part of the tally that is card reviews from another tool, which are no quiz answers. */
  importedReviews?: Tally;
  recorded: readonly { result: string | null; quiz: string | null }[];
}

/** How the learner has answered so far. */
export interface Accuracy {
  all: Tally;
  byNode: ReadonlyMap<string, Tally>;
  /** The result of every topic test. */
  results: Result[];
}

export const NO_ANSWERS: Tally = { correct: 0, total: 0 };

/** Tallies the answers of each topic. A topic with no evidence is tallied from the `last_result` in its note. */
export function accuracyOf(nodes: readonly Node[], evidence: ReadonlyMap<string | null, Recorded>): Accuracy {
  const all = { ...(evidence.get(null) ?? NO_ANSWERS) };
  const byNode = new Map<string, Tally>();
  const results: Result[] = [];
  for (const { id, fields } of nodes) {
    const {
      correct,
      total,
      recorded,
      importedReviews = NO_ANSWERS,
    }: Recorded = evidence.get(id) ?? { ...NO_ANSWERS, recorded: [] };
    const tally = { correct: correct - importedReviews.correct, total: total - importedReviews.total };
    const isBare = tally.total === 0 && recorded.every(({ result }) => result === null);
    for (const { result: written, quiz } of isBare ? [{ result: fields.last_result, quiz: null }] : recorded) {
      const result = written === null ? null : parseResult(written);
      if (result === null) continue;
      results.push(result);
      const answers = quiz === null ? Number(result.split('/')[1] ?? 1) : 0;
      tally.correct += answers * shareCorrect(result);
      tally.total += answers;
    }
    byNode.set(id, tally);
    all.correct += tally.correct;
    all.total += tally.total;
  }
  return { all, byNode, results };
}

/**
 * The rate that is assumed before any answer, and how many answers that guess is worth. `npm run bench -- topics` tries
 * these on real students.
 */
const USUAL = { rate: 0.6, answers: 20 };
/** How many answers on a topic weigh as much as the learner's rate over all topics. */
export const ANSWERS_OF_A_TOPIC = 10;
/** The chance of recall at a test that comes on time. Accuracy is measured at tests, so it includes that much forgetting. */
const MEMORY_AT_A_TEST = 0.9;
/** The share of a topic that fades with its memory. */
const FADING = 0.25;

function learnerRate({ correct, total }: Tally): number {
  return (correct + USUAL.rate * USUAL.answers) / (total + USUAL.answers);
}

/** The standard error of `learnerRate`. */
export function learnerRateError(all: Tally): number {
  return Math.sqrt((learnerRate(all) * (1 - learnerRate(all))) / (all.total + USUAL.answers));
}

/**
 * The chance of a right answer to a new question on a topic. `memory` is FSRS's chance of recall, from 0 to 1. Memory
 * alone predicts worse than a constant: FSRS knows when a topic was passed, but not how well the learner does.
 */
export function chanceRight(topic: Tally, all: Tally, memory: number): number {
  const rate = (topic.correct + learnerRate(all) * ANSWERS_OF_A_TOPIC) / (topic.total + ANSWERS_OF_A_TOPIC);
  return rate * (1 - FADING * Math.max(0, 1 - memory / MEMORY_AT_A_TEST));
}

/** The share of tests passed. Two passes are added, so that one early fail does not halve the rate. */
export function passRateOf({ results }: Accuracy, threshold: number): number {
  return (results.filter((result) => passes(result, threshold)).length + 2) / (results.length + 2);
}
