import { type Day, isDay } from '../../core/day.ts';

const MAX_LENGTH = 80;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const LOCALES = ['de', 'es', 'fr', 'it', 'nl', 'pt'];
const TIME =
  /(?:(?<=\d)t|(?<![\d:]))\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|utc|gmt)? ?(?:[+-]\d\d(?::?\d\d)?)?/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:t?\d{4}(?:\d\d)?z?)?$/;
const FILLER =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|st|nd|rd|th|er|of|the|at|de|[年月日号년월일]|(?:星期|周).|日(?:星期|周).)$/;

let foreignMonths: string[][] | undefined;

/**
 * Every real day that a date could mean: none if it is no date, two for `03/04/2026`.
 * A time of day and its zone are dropped, since the day as written is the learner's.
 */
export function possibleDays(written: string): Day[] {
  if (written.length > MAX_LENGTH) return [];
  const text = written.normalize('NFKC').toLowerCase().replace(TIME, ' ').trim().replace(COMPACT, '$1-$2-$3');
  const parts = (text.match(/\d+|\p{L}+/gu) ?? []).filter((part) => !FILLER.test(part));
  const numbers = parts.filter((part) => /^\d/.test(part));
  const year = numbers.find((part) => part.length === 4);
  if (parts.length !== 3 || year === undefined) return [];
  const [first = '', second = ''] = numbers.filter((part) => part !== year);
  const name = parts.find((part) => !numbers.includes(part));
  let readings = [[first, second]];
  if (name !== undefined) readings = monthsNamed(name).map((month) => [String(month), first]);
  else if (parts[0] !== year) readings.push([second, first]);
  const days = readings.map((monthAndDate) => [year, ...monthAndDate.map((part) => part.padStart(2, '0'))].join('-'));
  return [...new Set(days)].filter(isDay);
}

function monthsNamed(word: string): number[] {
  if (word.length < 3) return [];
  const matches = (names: string[]): number[] => names.flatMap((name, at) => (name.startsWith(word) ? [at + 1] : []));
  const english = matches(MONTHS);
  if (english.length > 0) return english;
  foreignMonths ??= LOCALES.map((locale) => {
    const format = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
    return MONTHS.map((_, month) => format.format(Date.UTC(2000, month)).toLowerCase());
  });
  return foreignMonths.flatMap(matches);
}
