import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays, day, dayAt, daysBetween, isDay, laterDay } from '../../src/core/model/day.ts';
import { SEEDED, TODAY } from './sample-nodes.ts';

test.each(['2026-01-31', '2024-02-29', '2000-02-29', '9999-12-31'])('%s is a day', (text) => {
  expect(day(text)).toBe(text);
});

test.each(['2026-02-29', '1900-02-29', '2026-04-31', '2026-13-01', '2026-00-10', '2026-9-5', '2026-09-15\n', ''])(
  '%j is not a day',
  (text) => {
    expect(isDay(text)).toBe(false);
    expect(() => day(text)).toThrow(RangeError);
  },
);

test('isDay agrees with the calendar', () => {
  const two = (number) => String(number).padStart(2, '0');
  fc.assert(
    fc.property(fc.integer({ min: 1000, max: 9999 }), fc.nat(13), fc.nat(32), (year, month, date) => {
      const real = new Date(Date.UTC(year, month - 1, date));
      const exists = real.getUTCMonth() === month - 1 && real.getUTCDate() === date;
      expect(isDay(`${year}-${two(month)}-${two(date)}`)).toBe(exists);
    }),
    SEEDED,
  );
});

test.each([
  ['2026-12-31', 1, '2027-01-01'],
  ['2024-02-28', 1, '2024-02-29'],
  ['2026-03-01', -1, '2026-02-28'],
  ['2026-10-24', 16, '2026-11-09'],
])('%s plus %i days is %s', (from, days, to) => {
  expect(addDays(from, days)).toBe(to);
});

test('daysBetween undoes addDays, and days compare as strings', () => {
  fc.assert(
    fc.property(fc.integer({ min: -50_000, max: 50_000 }), (days) => {
      const then = addDays(TODAY, days);
      expect(daysBetween(TODAY, then)).toBe(days);
      expect(laterDay(TODAY, then)).toBe(days > 0 ? then : TODAY);
    }),
    SEEDED,
  );
});

test('any day is later than none', () => {
  expect([laterDay(null, TODAY), laterDay(TODAY, null), laterDay(null, null)]).toEqual([TODAY, TODAY, null]);
});

test.each([
  [0, 0, '2026-01-01'],
  [23, 0, '2026-01-01'],
  [3, 4, '2025-12-31'],
  [4, 4, '2026-01-01'],
])('hour %i of New Year, with days that start at %i, is %s', (hour, start, expected) => {
  expect(dayAt(new Date(2026, 0, 1, hour, 59), start)).toBe(expected);
});
