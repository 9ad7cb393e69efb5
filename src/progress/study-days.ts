import { addDays, type Day, daysBetween } from '../core/model/day.ts';
import type { Node } from '../core/model/node.ts';

export interface StudyDay {
  day: Day;
  /** First attempts, and how many of them were correct. */
  answers: number;
  correct: number;
  /** Study, hints and tests that were recorded outside a quiz. */
  recorded: number;
}

/** Every day with any study, oldest first. */
export function studyDays(days: ReadonlyMap<Day, StudyDay>): StudyDay[] {
  return [...days.values()].sort((a, b) => (a.day < b.day ? -1 : 1));
}

export function studyDayOf(days: Map<Day, StudyDay>, day: Day): StudyDay {
  let entry = days.get(day);
  if (entry === undefined) {
    entry = { day, answers: 0, correct: 0, recorded: 0 };
    days.set(day, entry);
  }
  return entry;
}

/** A streak that reached yesterday is alive, as today is not over. */
export function dayStreaks(
  days: readonly { day: Day }[],
  today: Day,
): { day_streak: number; longest_day_streak: number } {
  let run = 0;
  let longest = 0;
  let last: Day | null = null;
  for (const { day } of days) {
    if (day > today) break;
    run = last !== null && daysBetween(last, day) === 1 ? run + 1 : 1;
    longest = Math.max(longest, run);
    last = day;
  }
  return { day_streak: last !== null && last >= addDays(today, -1) ? run : 0, longest_day_streak: longest };
}

/** For the calendar: a note's `sessions` also tell of days that left no evidence. A streak rests on evidence alone. */
export function withSessions(days: readonly StudyDay[], nodes: readonly Node[]): StudyDay[] {
  const known = new Set(days.map(({ day }) => day));
  const all = new Map(days.map((one) => [one.day, one]));
  for (const { fields } of nodes) {
    for (const day of fields.sessions) if (!known.has(day)) studyDayOf(all, day).recorded += 1;
  }
  return studyDays(all);
}
