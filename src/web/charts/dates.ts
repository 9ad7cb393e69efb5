import type { Day } from '../../core/day.ts';

/** A day is no moment, so it is written in UTC, where it was parsed. */
export function dateWriter(locale: string, parts: Intl.DateTimeFormatOptions): (day: Day) => string {
  const format = new Intl.DateTimeFormat(locale, { ...parts, timeZone: 'UTC' });
  return (day) => format.format(new Date(day));
}
