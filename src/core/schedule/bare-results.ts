import { type Fields, MISSING_FIELDS, STATUSES } from '../model/node.ts';
import type { Scheduling } from '../model/settings.ts';
import { afterResults, type PastResult } from './replay.ts';

/**
 * The fields with their lost results applied, or null if no result is lost. A bare result, as 1.0.0 wrote it, has no
 * `before` and `after`, so only the node's dates show whether the node has it. A lost hint cannot be detected.
 */
export function withBareResults(fields: Fields, results: readonly PastResult[], scheduling: Scheduling): Fields | null {
  const lost = results.filter((past) => isLost(past, fields, results));
  const [first] = lost;
  if (first === undefined) return null;
  const areLatestLost = results
    .slice(results.indexOf(first))
    .every((past) => past.what === 'hint' || lost.includes(past));
  if (areLatestLost) return afterResults(fields, lost, scheduling);
  const isFirstDay = fields.sessions.every((day) => day > first.on);
  // Results from before the first day in `sessions` may only look lost, as the learner can shorten that list.
  if (isFirstDay && startOf(fields, results, scheduling) !== null) return null;
  const kept = results.filter((past) => !lost.includes(past));
  const start = startOf(fields, kept, scheduling);
  if (start === null) return null;
  const replayed = afterResults(start, results, scheduling);
  return {
    ...replayed,
    confidence: replayed.confidence ?? fields.confidence,
    last_studied: replayed.last_studied ?? fields.last_studied,
    last_tested: replayed.last_tested ?? fields.last_tested,
    last_result: replayed.last_result ?? fields.last_result,
    next_review: replayed.next_review ?? fields.next_review,
    hint_count: Math.max(replayed.hint_count, fields.hint_count),
  };
}

function isLost(past: PastResult, fields: Fields, results: readonly PastResult[]): boolean {
  const { what, on, result, at } = past;
  if (what === 'hint') return false;
  if (on !== (what === 'study' ? fields.last_studied : fields.last_tested)) return !fields.sessions.includes(on);
  if (what === 'study' || result === fields.last_result) return false;
  // The node shows the result of another test of the same day. If that test came later it was written on top of this
  // test, so nothing is lost, unless it counted as delayed too.
  const shown = results.findLast((other) => other.on === on && other.result === fields.last_result);
  return shown !== undefined && (shown.at < at || shown.delayed === true);
}

/** The least advanced start from which these results lead to the node's status and passes. */
function startOf(fields: Fields, results: readonly PastResult[], scheduling: Scheduling): Fields | null {
  const byResults = afterResults(MISSING_FIELDS, results, scheduling).passes_in_a_row;
  for (const status of STATUSES) {
    const start = { ...MISSING_FIELDS, status, passes_in_a_row: Math.max(0, fields.passes_in_a_row - byResults) };
    const end = afterResults(start, results, scheduling);
    if (end.status === fields.status && end.passes_in_a_row === fields.passes_in_a_row) return start;
  }
  return null;
}
