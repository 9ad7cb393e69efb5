import { type Day, daysBetween } from '../model/day.ts';
import type { Fields, Node } from '../model/node.ts';
import { passes, type Result, shareCorrect } from '../model/result.ts';
import type { Scheduling } from '../model/settings.ts';
import type { Tree } from '../model/tree.ts';
import type { Rating } from '../model/verdict.ts';
import { chanceRight, NO_ANSWERS } from './accuracy.ts';
import { type Memory, recallAfter, review, STABILITY } from './fsrs.ts';
import { rung } from './ladder.ts';

/** A node's memory as of its last test that counted. */
interface NodeMemory extends Memory {
  since: Day;
}

/** A pass is rated `good` from this share of right answers on, and `hard` below it. */
const GOOD_FROM = 0.8;

/** The middle of the scale, as the ladder says nothing of difficulty. */
const UNKNOWN_DIFFICULTY = 5;

/** Never `easy`: a score cannot show that recall took no effort. */
export function ratingOf(result: Result, { pass_threshold }: Scheduling): Rating {
  if (!passes(result, pass_threshold)) return 'again';
  return shareCorrect(result) < GOOD_FROM ? 'hard' : 'good';
}

/** What FSRS says is left of a topic, from 0 to 1, if no test comes before `day`. Null until a test counts. */
export function memoryOn(fields: Fields, day: Day, scheduling: Scheduling): number | null {
  const memory = stored(fields) ?? seeded(fields, scheduling);
  return memory && recallAfter(memory, daysSince(memory, day));
}

/** The chance of a right answer on a topic, by its memory and the learner's accuracy. Null on the ladder, or until a test counts. */
export function recallOn(
  tree: Tree,
  { id, fields }: Pick<Node, 'id' | 'fields'>,
  day: Day,
  scheduling: Scheduling,
): number | null {
  const memory = scheduling.scheduler === 'fsrs' ? memoryOn(fields, day, scheduling) : null;
  return memory && chanceRight(tree.accuracy.byNode.get(id) ?? NO_ANSWERS, tree.accuracy.all, memory);
}

/** The memory after a delayed test. `seed` is the interval in days that stood in for a missing or stale FSRS state. */
export function memoryAfter(
  before: Fields,
  rating: Rating,
  day: Day,
  scheduling: Scheduling,
): { memory: Memory; seed: number | null } {
  const own = stored(before);
  const known = own ?? seeded(before, scheduling);
  const memory = review(known, known === null ? 0 : daysSince(known, day), rating);
  return { memory, seed: own === null && known !== null ? known.stability : null };
}

/**
 * The FSRS state in the frontmatter; null if it is missing or stale. A later test that moved `next_review` was scored
 * on the ladder, which makes the state stale. A test that left `next_review` alone was not delayed, and does no harm.
 */
function stored(fields: Fields): NodeMemory | null {
  const { fsrs_stability: stability, fsrs_last_review: since, last_tested } = fields;
  if (stability === undefined || since === undefined || last_tested === null) return null;
  const isCurrent = last_tested === since || (last_tested > since && fields.next_review === fields.fsrs_due);
  return isCurrent ? { stability, difficulty: fields.fsrs_difficulty ?? UNKNOWN_DIFFICULTY, since } : null;
}

/**
 * A first memory, with the node's interval as its stability. A hint or an early test shortens the interval, so the
 * node's rung on the ladder is the floor.
 */
function seeded(fields: Fields, scheduling: Scheduling): NodeMemory | null {
  const { last_tested: since, next_review, passes_in_a_row } = fields;
  if (since === null || (next_review === null && passes_in_a_row === 0)) return null;
  const interval = Math.max(daysBetween(since, next_review ?? since), rung(passes_in_a_row, scheduling).days);
  const stability = Math.min(interval, STABILITY.most);
  return { stability, difficulty: fields.fsrs_difficulty ?? UNKNOWN_DIFFICULTY, since };
}

function daysSince({ since }: NodeMemory, day: Day): number {
  return Math.max(0, daysBetween(since, day));
}
