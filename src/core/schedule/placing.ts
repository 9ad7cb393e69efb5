import { hashText } from '../hash.ts';
import { addDays, type Day, daysBetween, LAST_DAY } from '../model/day.ts';
import { type Fields, isAssumed, isPlaced, type Node } from '../model/node.ts';
import type { Scheduling } from '../model/settings.ts';
import { rung, TOP_RUNG } from './ladder.ts';
import type { Outcome } from './scoring.ts';

/**
 * A topic that is placed today. Only `placed` changes, so deleting that property takes all of a placing back. For a
 * topic that was passed in the placement, give these fields to `scoreTest`, which then chooses the top rung.
 */
export function place(before: Fields, today: Day): Outcome {
  return { fields: isPlaced(before) ? before : { ...before, placed: today }, reasons: {}, notes: [] };
}

/**
 * The day of a topic's next test, as far as the topic's own fields say. The first tests of assumed topics are spread
 * by their ids over the ladder's top rung, so that every device finds the same day. `placed: true` gives no day.
 */
export function nextTestOf({ id, fields }: Pick<Node, 'id' | 'fields'>, scheduling: Scheduling): Day | null {
  const { next_review, placed } = fields;
  if (next_review !== null || placed === null || placed === true || !isAssumed(fields)) return next_review;
  const { days } = rung(TOP_RUNG, scheduling);
  const wait = 1 + (Number.parseInt(hashText(id).slice(-6), 36) % days);
  return addDays(placed, Math.min(wait, daysBetween(placed, LAST_DAY)));
}

/** Takes over the placing of another version of the note, unless this version was tested since and may have ended it. */
export function withPlacing(fields: Fields, placed: Fields['placed'] | undefined): Fields {
  if (!placed || fields.placed !== null) return fields;
  const isTestedSince = fields.last_tested !== null && (placed === true || fields.last_tested >= placed);
  return isTestedSince ? fields : { ...fields, placed };
}

/** Whether the topic's tests take the place of its cards in the daily review. Studying it again brings the cards in. */
export function restsOnTests(fields: Fields): boolean {
  const { placed, last_studied } = fields;
  return isPlaced(fields) && (last_studied === null || (placed !== true && placed !== null && last_studied < placed));
}
