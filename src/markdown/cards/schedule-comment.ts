import { addDays, type Day, dayAt, isDay } from '../../core/model/day.ts';
import type { PluginReview } from '../../core/model/plugin-review.ts';

/** The plugin gives this due day to a card that it has not asked yet, to keep its siblings in their places. */
const PLACEHOLDER = '2000-01-01';
/** Narrow enough that a day less the longest interval is still a day. */
const PLAUSIBLE = /^2\d{3}-/;
const LONGEST_INTERVAL = 100_000;
const DAY_FIRST = /^(\d\d)-(\d\d)-(\d{4})$/;
const RELEARNING = '3';

/**
 * What follows `SR:` in a comment, as one entry for each sibling: forward before reverse, and clozes by number. An entry
 * is undefined if that card was never reviewed, or if it cannot be read. The oldest comments have no opening `!`.
 */
export function reviewsIn(schedule: string): (PluginReview | undefined)[] {
  return schedule
    .replace(/^\s*!/, '')
    .split('!')
    .map((entry) => {
      const fields = entry.split(',').map((field) => field.trim());
      return fields[0] === 'fsrs' ? fsrsReview(fields) : plainReview(fields);
    });
}

/** `due,interval,ease`. The day of the review is not written, but the interval was counted from it. */
function plainReview([written = '', days = '']: readonly string[]): PluginReview | undefined {
  const due = written.replace(DAY_FIRST, '$3-$2-$1');
  const interval = Math.round(Number.parseFloat(days));
  if (!isDue(due) || !(interval >= 0 && interval <= LONGEST_INTERVAL)) return undefined;
  return { day: addDays(due, -interval), due, stability: Math.max(1, interval) };
}

/** `fsrs,due,interval,stability,difficulty,state,reviews,lapses,step,last review`, with `-` for no time. */
function fsrsReview(fields: readonly string[]): PluginReview | undefined {
  const [, dueAt = '', days = '', stability, difficulty, state, , lapses, , reviewedAt = ''] = fields;
  const plain = plainReview([dayOf(dueAt) ?? '', days]);
  if (plain === undefined) return undefined;
  return {
    day: dayOf(reviewedAt) ?? plain.day,
    due: plain.due,
    stability: within(stability, 0.001, LONGEST_INTERVAL) ?? plain.stability,
    difficulty: within(difficulty, 1, 10),
    lapses: within(lapses?.split('.')[0], 1, LONGEST_INTERVAL),
    missed: state === RELEARNING || undefined,
  };
}

function isDue(text: string): text is Day {
  return isDay(text) && PLAUSIBLE.test(text) && text !== PLACEHOLDER;
}

/** By the calendar, as the plugin's plain dates are. */
function dayOf(time: string): Day | undefined {
  if (!isDue(time.slice(0, 10))) return undefined;
  const moment = new Date(time);
  return Number.isNaN(moment.getTime()) ? undefined : dayAt(moment, 0);
}

function within(text: string | undefined, least: number, most: number): number | undefined {
  const number = Number(text);
  return number >= least && number <= most ? number : undefined;
}
