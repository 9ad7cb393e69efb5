import { type Day, isDay } from '../core/model/day.ts';
import type { Applied, Replayed, Stamp } from '../core/model/event.ts';
import { type Fields, isConfidence } from '../core/model/node.ts';
import { parseResult } from '../core/model/result.ts';
import { isSchedule, type Schedule, scheduleKey, scheduleOf } from '../core/model/schedule.ts';
import type { Scheduling } from '../core/model/settings.ts';
import { type Drift, driftOf } from '../core/schedule/drift.ts';
import type { PastResult, Results } from '../core/schedule/replay.ts';

/** A node's part of the totals. Texts, which load much quicker than objects, as they are seldom needed. */
export interface AppliedResults {
  /** JSON rows, each after a comma. */
  rows: string;
  /** The `scheduleKey` that its results left, as long as each was written on the one before; otherwise null. */
  left: string | null;
}

type Cells<Of, Keys extends readonly (keyof Of)[]> = { [At in keyof Keys]: Of[Keys[At]] };
type Packed = [
  ...Cells<Schedule, ['status', 'confidence', 'last_result', 'passes_in_a_row', 'hint_count']>,
  ...Cells<Schedule, ['last_studied', 'last_tested', 'next_review', 'last_session']>,
  fsrs: Partial<Schedule>,
];
/** A `before` of null is the `after` of the row above. */
type Row =
  | [past: Omit<PastResult, 'before' | 'after'>, before?: Packed | null, after?: Packed]
  | { covers: string; after: Packed };

export function addResult(to: AppliedResults, event: Applied & Stamp): void {
  const { at, on, what, delayed, before, after } = event;
  if (!isDay(on)) return;
  const result = parseResult(String(event.result)) ?? undefined;
  const past = {
    at,
    on,
    what,
    result,
    delayed,
    confidence: isConfidence(event.confidence) ? event.confidence : undefined,
  };
  if (isSchedule(before) && isSchedule(after)) {
    const follows = to.left === scheduleKey(before);
    addRow(
      to,
      [past, follows ? null : pack(before), pack(after)],
      follows || to.rows === '' ? scheduleKey(after) : null,
    );
  } else addRow(to, [past], null);
}

export function addReplay(to: AppliedResults, { covers, after }: Replayed): void {
  if (isSchedule(after)) addRow(to, { covers, after: pack(after) }, null);
}

/** Null if the fields reflect the node's results. */
export function driftIn(
  held: AppliedResults | undefined,
  fields: Fields,
  scheduling: Scheduling,
  today: Day,
): Drift | null {
  if (!held?.rows || (held.left !== null && held.left === scheduleKey(scheduleOf(fields)))) return null;
  return driftOf(fields, resultsIn(held), scheduling, today);
}

function addRow(to: AppliedResults, row: Row, left: string | null): void {
  to.rows += `,${JSON.stringify(row)}`;
  to.left = left;
}

function resultsIn(held: AppliedResults): Results {
  const rows: Row[] = JSON.parse(`[${held.rows.slice(1)}]`);
  const { results, replays }: Results = { results: [], replays: [] };
  for (const row of rows) {
    if (Array.isArray(row)) {
      const [past, before, after] = row;
      results.push(
        after ? { ...past, before: before ? unpack(before) : results.at(-1)?.after, after: unpack(after) } : past,
      );
    } else replays.push({ covers: row.covers, after: unpack(row.after) });
  }
  return { results, replays };
}

function pack(of: Schedule): Packed {
  const {
    status,
    confidence,
    last_result,
    passes_in_a_row,
    hint_count,
    last_studied,
    last_tested,
    next_review,
    last_session,
    ...fsrs
  } = of;
  return [
    status,
    confidence,
    last_result,
    passes_in_a_row,
    hint_count,
    last_studied,
    last_tested,
    next_review,
    last_session,
    fsrs,
  ];
}

function unpack([status, confidence, last_result, passes_in_a_row, hint_count, ...rest]: Packed): Schedule {
  const [last_studied, last_tested, next_review, last_session, fsrs] = rest;
  return {
    ...fsrs,
    status,
    confidence,
    last_result,
    passes_in_a_row,
    hint_count,
    last_studied,
    last_tested,
    next_review,
    last_session,
  };
}
