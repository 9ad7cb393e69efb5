import type { Day } from '../core/model/day.ts';
import { isDay } from '../core/model/day.ts';
import type { Applied, Replayed, Stamp } from '../core/model/event.ts';
import type { Fields } from '../core/model/node.ts';
import { isConfidence } from '../core/model/node.ts';
import { parseResult } from '../core/model/result.ts';
import { isSchedule, scheduleKey, scheduleOf } from '../core/model/schedule.ts';
import type { Scheduling } from '../core/model/settings.ts';
import type { Drift } from '../core/schedule/drift.ts';
import { driftOf } from '../core/schedule/drift.ts';
import type { Results } from '../core/schedule/replay.ts';

/** A node's part of the totals. */
export interface AppliedResults {
  /** The results since the checkpoint. `olderResults` unpacks those before it. */
  results: Results;
  olderResults?: () => Results;
  /**
   * The `scheduleKey` that the latest result wrote. A note that still has it needs no replay. Empty before the first
   * result, and null once a result started from another schedule than the one before it wrote, as on two devices.
   */
  expectedSchedule: string | null;
}

export function addResult(to: AppliedResults, event: Applied & Stamp): void {
  const { at, on, what, delayed, before, after } = event;
  if (!isDay(on)) return;
  const result = parseResult(String(event.result)) ?? undefined;
  const confidence = isConfidence(event.confidence) ? event.confidence : undefined;
  const schedules = isSchedule(before) && isSchedule(after) ? { before, after } : null;
  to.results.results.push({ at, on, what, result, delayed, confidence, ...schedules });
  const follows =
    schedules !== null && (to.expectedSchedule === '' || to.expectedSchedule === scheduleKey(schedules.before));
  to.expectedSchedule = follows ? scheduleKey(schedules.after) : null;
}

export function addReplay(to: AppliedResults, { covers, after }: Replayed): void {
  if (!isSchedule(after)) return;
  to.results.replays.push({ covers, after });
  to.expectedSchedule = null;
}

export function allResults({ results, olderResults }: AppliedResults): Results {
  const older = olderResults?.();
  if (older === undefined) return results;
  return { results: [...older.results, ...results.results], replays: [...older.replays, ...results.replays] };
}

/** How the note's fields differ from what the node's results lead to. Null if they agree. */
export function driftIn(
  applied: AppliedResults | undefined,
  fields: Fields,
  scheduling: Scheduling,
  today: Day,
): Drift | null {
  if (
    applied === undefined ||
    applied.expectedSchedule === '' ||
    applied.expectedSchedule === scheduleKey(scheduleOf(fields))
  )
    return null;
  return driftOf(fields, allResults(applied), scheduling, today);
}
