import { type Day, isDay, laterDay } from './day.ts';
import { type Fields, FSRS_FIELDS, isConfidence, MISSING_FIELDS, STATUSES } from './node.ts';
import { parseResult } from './result.ts';

/** The fields that results write, and that the evidence can therefore give back. */
export const SCHEDULE_FIELDS = [
  'status',
  'confidence',
  'last_studied',
  'last_tested',
  'last_result',
  'next_review',
  'passes_in_a_row',
  'hint_count',
  'sessions',
  'placed',
  ...FSRS_FIELDS,
] as const;

/** The schedule fields as evidence keeps them. `sessions` only grows, so only its latest day is kept. */
export interface Schedule extends Omit<Fields, 'kind' | 'prereqs' | 'sources' | 'sessions' | 'placed'> {
  last_session: Day | null;
  placed?: Day | true;
}

export function scheduleOf({ kind, prereqs, sources, sessions, placed, ...rest }: Fields): Schedule {
  return { ...rest, last_session: sessions.reduce(laterDay, null), ...(placed !== null && { placed }) };
}

export function fieldsWith({ last_session, ...rest }: Schedule): Fields {
  return { ...MISSING_FIELDS, ...rest, sessions: last_session === null ? [] : [last_session] };
}

/** Equal for equal schedules. Confidence and `placed` are left out, as `set` changes them and leaves no evidence. */
export function scheduleKey(of: Schedule): string {
  const dates = [of.last_studied, of.last_tested, of.next_review, of.last_session];
  return [countsKey(of), ...dates, ...FSRS_FIELDS.map((name) => of[name])].join();
}

/** Equal for schedules that differ at most in their dates and their memory. */
export function countsKey({ status, last_result, passes_in_a_row, hint_count }: Schedule): string {
  return `${status},${last_result},${passes_in_a_row},${hint_count}`;
}

export function isSchedule(value: unknown): value is Schedule {
  if (typeof value !== 'object' || value === null) return false;
  const of: Record<string, unknown> = { ...value };
  const { status, confidence, last_result: result } = of;
  return (
    STATUSES.some((known) => known === status) &&
    (confidence === null || isConfidence(confidence)) &&
    (result === null || (typeof result === 'string' && parseResult(result) === result)) &&
    [of.last_studied, of.last_tested, of.next_review, of.last_session].every((day) => day === null || isDay(day)) &&
    (of.placed === undefined || of.placed === true || isDay(of.placed)) &&
    [of.passes_in_a_row, of.hint_count].every(Number.isInteger) &&
    [of.fsrs_last_review, of.fsrs_due].every((day) => day === undefined || isDay(day)) &&
    [of.fsrs_stability, of.fsrs_difficulty].every((number) => number === undefined || Number.isFinite(number))
  );
}
