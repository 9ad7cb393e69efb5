import { addDays, type Day, dayAt, isDay } from '../core/model/day.ts';
import type { PastReview, PastSchedule, RatingNumber, StatedMemory } from '../core/model/event.ts';
import { RATINGS } from '../core/model/verdict.ts';
import { afterRating, type CardMemory } from '../progress/card-memory.ts';
import type { Schedule } from './deck.ts';

/** A time outside 1970 to 2999 comes from a broken clock, so the review counts as having no time. */
export const PLAUSIBLE = /^(?:19[7-9]|2\d\d)\d-/;

/** A source's schedule as the evidence stores it, in the vault's days. */
export function pastSchedule(schedule: Schedule, dayStartsAt: number): PastSchedule {
  const { due, interval, suspended, memory: stated, start } = schedule;
  const dayOf = (time: string): Day => (isDay(time) ? time : dayAt(new Date(time), dayStartsAt));
  const firsts = new Map<Day, RatingNumber>();
  for (const { at, rating } of schedule.ratings.filter((entry) => PLAUSIBLE.test(entry.at))) {
    const day = dayOf(at);
    if (!firsts.has(day)) firsts.set(day, rating);
  }
  const ratings = [...firsts];
  const memory = stated
    ? { ...stated, last: dayOf(stated.last) }
    : start && afterRatings({ ...start, last: dayOf(start.last) }, ratings);
  return {
    ratings,
    due: due === null ? null : dayOf(due),
    ...(firsts.size === 0 && due !== null && { interval }),
    ...(suspended && { suspended }),
    ...(memory && { memory }),
  };
}

function afterRatings(start: StatedMemory, ratings: PastSchedule['ratings']): StatedMemory {
  let memory: CardMemory = { ...start, lastAsked: start.last, missed: false };
  for (const [day, rating] of ratings) {
    if (day > start.last) memory = afterRating(memory, day, RATINGS[rating - 1] ?? 'good');
  }
  return { stability: memory.stability, difficulty: memory.difficulty, lapses: start.lapses, last: memory.lastAsked };
}

/** A schedule, and the reviews that came with it. */
interface Studied {
  schedule: PastSchedule;
  reviews: readonly PastReview[];
}

/**
 * Whether a source's schedule takes the place of the one that an earlier import gave. It does if the source has the
 * earlier one's last answer, as it then tells what became of that card. Any other is of a duplicate in another deck, or
 * from an older export: studied goes before new, then active before suspended, then the latest answer.
 */
export function replaces(given: Studied, earlier: Studied): boolean {
  const [last, earlierLast] = [lastAnswerOf(given), lastAnswerOf(earlier)];
  if (earlierLast === null) return true;
  const isSame = ([day, at]: PastReview): boolean => (earlierLast.at ? at === earlierLast.at : day === earlierLast.day);
  if (given.reviews.some(isSame)) return true;
  if (last === null) return false;
  // Without a log, nothing tells the card itself from a duplicate.
  if (earlier.schedule.ratings.length === 0) return !earlier.schedule.memory || last.day >= earlierLast.day;
  if (given.schedule.suspended !== earlier.schedule.suspended) return !given.schedule.suspended;
  return last.day === earlierLast.day ? last.at >= earlierLast.at : last.day > earlierLast.day;
}

/** Null for a new card. `at` is empty if no review of that day is on record. */
function lastAnswerOf({ schedule, reviews }: Studied): { day: Day; at: string } | null {
  const { ratings, due, interval = 0, memory } = schedule;
  if (due === null) return null;
  const day = ratings.at(-1)?.[0] ?? memory?.last ?? addDays(due, -interval);
  const times = reviews.flatMap(([on, at]) => (on === day && at !== null ? at : []));
  return { day, at: times.sort().at(-1) ?? '' };
}
