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
  /** Its weakest prerequisite. Null if all are sound, and then the node itself may be too large. */
  prerequisite: string | null;
}

/** What was written to a node, oldest first. Only tests have a result. */
type Recorded = readonly { day: string; what: string; result: string | null }[];

/** Frontmatter rules out most nodes, so that their evidence need not be read. */
export function mayStruggle({ last_result, passes_in_a_row, sessions }: Fields, scheduling: Scheduling): boolean {
  if (passes_in_a_row > 0 || sessions.length < FAILS || last_result === null) return false;
  return !passes(last_result, scheduling.pass_threshold);
}

export function struggleOf(tree: Tree, node: Node, recorded: Recorded, scheduling: Scheduling): Struggle | null {
  if (!mayStruggle(node.fields, scheduling)) return null;
  // A retake on the same day says little, so the day's first test stands.
  const passedOn = new Map<string, boolean>();
  for (const { day, what, result } of recorded) {
    const read = what === 'give-up' ? 'gave-up' : parseResult(result ?? '');
    if (read !== null && !passedOn.has(day)) passedOn.set(day, passes(read, scheduling.pass_threshold));
  }
  const latest = [...passedOn.values()].slice(-OF_THE_LAST);
  const fails = latest.filter((passed) => !passed).length;
  if (fails < FAILS) return null;
  return { fails, tests: latest.length, prerequisite: weakestPrerequisite(tree, node, scheduling)?.id ?? null };
}

/** `title` is the prerequisite's, for a door that shows no ids. */
export function struggleText({ fails, tests, prerequisite }: Struggle, title?: string): string {
  const advice =
    prerequisite === null ? 'try splitting it into smaller topics' : `go back to ${title ?? prerequisite} first`;
  return `failed ${fails} of its last ${tests} tests: ${advice}`;
}

function weakestPrerequisite(tree: Tree, node: Node, { pass_threshold }: Scheduling): Node | undefined {
  const rank = ({ fields }: Node): number => STATUSES.indexOf(fields.status);
  const share = ({ fields }: Node): number => (fields.last_result === null ? 0 : shareCorrect(fields.last_result));
  const isSound = ({ fields }: Node): boolean =>
    fields.status === 'mastered' && (fields.last_result === null || passes(fields.last_result, pass_threshold));
  return waitsFor(tree, node)
    .flatMap((id) => tree.get(id) ?? [])
    .flatMap((need) => (isHeading(tree, need) ? topicsAmong(tree, tree.branch(need)) : need))
    .filter((need) => need !== node && !isSound(need))
    .sort((a, b) => rank(a) - rank(b) || share(a) - share(b) || a.fields.passes_in_a_row - b.fields.passes_in_a_row)[0];
}
