import { counted } from '../counted.ts';
import type { Node } from '../model/node.ts';
import { passes } from '../model/result.ts';
import type { Scheduling } from '../model/settings.ts';
import type { Tree } from '../model/tree.ts';
import type { Sureness, Verdict } from '../model/verdict.ts';

const SURE: readonly (Sureness | null | undefined)[] = [3, 4, 'sure', 'high'];

/** The learner felt sure, and the last test says otherwise. */
interface CalibrationGap {
  /** How many wrong answers they were sure of. Null when the confidence is the whole node's. */
  confidentMisses: number | null;
}

/** The node's `confidence` may be only that of the last answer, so the evidence decides wherever it has confidences. */
export function calibrationGapOf(tree: Tree, node: Node, { pass_threshold }: Scheduling): CalibrationGap | null {
  const { confidence, last_result } = node.fields;
  if (!SURE.includes(confidence) || last_result === null || passes(last_result, pass_threshold)) return null;
  const confidentMisses = tree.confidentMissesOf(node);
  return confidentMisses === 0 ? null : { confidentMisses };
}

/**
 * Counts the wrong answers of one test that the learner was sure of. Null if the answers have no confidence of their
 * own. A skip never has a confidence.
 */
export function countConfidentMisses(answers: readonly { verdict: Verdict; confidence?: Sureness }[]): number | null {
  const given = answers.filter(({ verdict }) => verdict !== 'skipped');
  if (given.length > 0 && given.every(({ confidence }) => confidence === undefined)) return null;
  const wrong = given.filter(({ verdict }) => verdict === 'incorrect' || verdict === 'partial');
  return wrong.filter(({ confidence }) => SURE.includes(confidence)).length;
}

export function confidentMissesText(count: number): string {
  return `${counted(count, 'miss', 'misses')} that you felt sure of`;
}
