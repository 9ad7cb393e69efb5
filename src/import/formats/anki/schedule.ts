import type { Review, Schedule } from '../../deck.ts';

/** A row of Anki's `revlog`. */
export interface LogRow {
  /** Milliseconds since 1970. */
  time: number;
  ease: number;
  type: number;
  factor: number;
}

/** The columns of a row of Anki's `cards` that schedule it. `due` is its own, also while a filtered deck has it. */
export interface CardRow {
  type: number;
  queue: number;
  due: number;
  interval: number;
}

const NEW = 0;
const SUSPENDED = -1;
const FILTERED = 3;
const MANUAL = 4;
const RATINGS = [1, 2, 3, 4] as const;
/** A card that is learnt within the day is due at a time in seconds. Any other counts days, and stays far below this. */
const FIRST_TIME = 1e9;
const SECONDS_PER_DAY = 86_400;
/** A collection's day begins at about four in the morning. Its middle is the same date in every nearby time zone. */
const TO_MIDDAY = 8 * 3600;
const LONGEST_INTERVAL = 36_500;
/** The end of the year 2999. */
const LAST_TIME = 32_503_679_999;

/** Ease 0 and the types above 3 record a move of the due day, not an answer. */
function isAnswer({ ease, type }: LogRow): boolean {
  return ease > 0 && type < MANUAL;
}

export function reviewsIn(log: readonly LogRow[]): Review[] {
  return log.filter(isAnswer).map(({ time, ease }) => ({ at: new Date(time).toISOString(), correct: ease > 1 }));
}

/** `created` is the collection's `crt`, in seconds. A factor of 0 marks a reset, or a review that did not reschedule. */
export function scheduleOf({ type, queue, due, interval }: CardRow, log: readonly LogRow[], created: number): Schedule {
  const suspended = queue === SUSPENDED;
  const seconds = due > FIRST_TIME ? due : created + due * SECONDS_PER_DAY + TO_MIDDAY;
  if (type === NEW || !(seconds > 0 && seconds < LAST_TIME)) return { ratings: [], due: null, interval: 0, suspended };
  const sinceReset = log.slice(log.findLastIndex((row) => row.type === MANUAL && row.factor === 0) + 1);
  const ratings = sinceReset
    .filter((row) => isAnswer(row) && !(row.type === FILTERED && row.factor === 0))
    .map(({ time, ease }) => ({ at: new Date(time).toISOString(), rating: RATINGS[ease - 1] ?? 3 }));
  const days = Math.min(LONGEST_INTERVAL, Math.max(0, Math.round(interval) || 0));
  return { ratings, due: new Date(seconds * 1000).toISOString(), interval: days, suspended };
}
