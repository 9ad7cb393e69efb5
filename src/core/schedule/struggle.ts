import { isHeading, topicsAmong, waitsFor } from '../model/heading.ts';
import { type Fields, type Node, STATUSES } from '../model/node.ts';
import { parseResult, passes, shareCorrect } from '../model/result.ts';
import type { Scheduling } from '../model/settings.ts';
import type { Tree } from '../model/tree.ts';

/** A node struggles once it has `FAILS` fails among its last `OF_THE_LAST` tests. */
const FAILS = 3;
const OF_THE_LAST = 5;

/** A node that fails again and again. */
export interface Struggle {
  /** The fails among the latest `tests`. Only the first test of each day counts. */
  fails: number;
  tests: number;
  /** A prerequisite that the learner has been failing too. Null if there is none, and then the node itself may be too large. */
  prerequisite: string | null;
}

/** What the evidence holds of a node, by its id. Both lists are oldest first. */
export type Records = (id: string) => {
  /** What was written to the node. Only tests have a result. */
  recorded: readonly { day: string; what: string; result: string | null }[];
  /** The node's share of each quiz that asked about it. */
  quizzes: readonly { day: string; correct: number; total: number }[];
};

/** Without a failed test, a prerequisite is blamed only on this many misses. One may be a slip. */
const MISSES_TO_BLAME = 2;

/** Frontmatter rules out most nodes, so that their evidence need not be read. */
export function mayStruggle({ last_result, passes_in_a_row, sessions }: Fields, scheduling: Scheduling): boolean {
  if (passes_in_a_row > 0 || sessions.length < FAILS || last_result === null) return false;
  return !passes(last_result, scheduling.pass_threshold);
}

export function struggleOf(tree: Tree, node: Node, records: Records, scheduling: Scheduling): Struggle | null {
  if (!mayStruggle(node.fields, scheduling)) return null;
  // A retake on the same day says little, so the day's first test stands.
  const passedOn = new Map<string, boolean>();
  for (const { day, what, result } of records(node.id).recorded) {
    const read = what === 'give-up' ? 'gave-up' : parseResult(result ?? '');
    if (read !== null && !passedOn.has(day)) passedOn.set(day, passes(read, scheduling.pass_threshold));
  }
  const latest = [...passedOn.values()].slice(-OF_THE_LAST);
  const fails = latest.filter((passed) => !passed).length;
  if (fails < FAILS) return null;
  const blamed = leastCertainFirst(tree, node, records, scheduling).find((need) => isShaky(need, records, scheduling));
  return { fails, tests: latest.length, prerequisite: blamed?.id ?? null };
}

/** `title` is the prerequisite's, for a door that shows no ids. */
export function struggleText({ fails, tests, prerequisite }: Struggle, title?: string): string {
  const advice =
    prerequisite === null ? 'try splitting it into smaller topics' : `go back to ${title ?? prerequisite} first`;
  return `failed ${fails} of its last ${tests} tests: ${advice}`;
}

/** A node's prerequisites: the shaky ones first, then by status, last result and passes in a row. */
export function leastCertainFirst(tree: Tree, node: Node, records: Records, scheduling: Scheduling): Node[] {
  const rank = (need: Node): number =>
    STATUSES.indexOf(need.fields.status) - (isShaky(need, records, scheduling) ? STATUSES.length : 0);
  const share = ({ fields }: Node): number => (fields.last_result === null ? 0 : shareCorrect(fields.last_result));
  return waitsFor(tree, node)
    .flatMap((id) => tree.get(id) ?? [])
    .flatMap((need) => (isHeading(tree, need) ? topicsAmong(tree, tree.branch(need)) : need))
    .filter((need) => need !== node)
    .map((need) => ({ need, rank: rank(need), share: share(need), passes: need.fields.passes_in_a_row }))
    .sort((a, b) => a.rank - b.rank || a.share - b.share || a.passes - b.passes)
    .map(({ need }) => need);
}

/** Whether a node failed its last test, or its answers since then, such as those of warm-ups, are below the pass mark. */
function isShaky({ id, fields }: Node, records: Records, { pass_threshold }: Scheduling): boolean {
  if (fields.last_result !== null && !passes(fields.last_result, pass_threshold)) return true;
  const since = records(id).quizzes.filter(({ day }) => day > (fields.last_tested ?? ''));
  const total = since.reduce((sum, quiz) => sum + quiz.total, 0);
  const correct = since.reduce((sum, quiz) => sum + quiz.correct, 0);
  return total - correct >= MISSES_TO_BLAME && !passes(`${correct}/${total}`, pass_threshold);
}
