import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays, day, daysBetween } from '../../src/core/model/day.ts';
import { FSRS_FIELDS, MISSING_FIELDS } from '../../src/core/model/node.ts';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { review } from '../../src/core/schedule/fsrs.ts';
import { memoryOn, ratingOf } from '../../src/core/schedule/memory.ts';
import { giveUp, scoreTest, study, takeHint, whyNotDelayed } from '../../src/core/schedule/scoring.ts';

const START = day('2026-03-10');
const LADDER = DEFAULT_SETTINGS.scheduling;
const FSRS = { ...LADDER, scheduler: 'fsrs' };

function score(fields, result, scheduling, on = fields.next_review ?? START) {
  const taken = { result, day: on, confidence: null, tooSoon: whyNotDelayed(fields, on, scheduling) };
  return result === 'gave-up' ? giveUp(fields, taken, scheduling) : scoreTest(fields, taken, scheduling);
}
const tested = (results, scheduling, from = MISSING_FIELDS) =>
  results.reduce((fields, result) => score(fields, result, scheduling).fields, from);
const interval = (fields) => daysBetween(fields.last_tested, fields.next_review);
const memoryOf = (fields) => ({ stability: fields.fsrs_stability, difficulty: fields.fsrs_difficulty });
const stateOf = (fields) => FSRS_FIELDS.map((name) => fields[name]);
const THRICE = ['pass', 'pass', 'pass'];

test.each([
  ['4/4', 'good'],
  ['4/5', 'good'],
  ['pass', 'good'],
  ['3/4', 'hard'],
  ['2/3', 'again'],
  ['fail', 'again'],
  ['gave-up', 'again'],
])('%s is rated %s', (result, rating) => {
  expect(ratingOf(result, FSRS)).toBe(rating);
});

test('passes on the due day come back after 2, 11, 46 and 163 days', () => {
  const intervals = [1, 2, 3, 4].map((times) => interval(tested(Array(times).fill('4/4'), FSRS)));
  expect(intervals).toEqual([2, 11, 46, 163]);
});

test('no review is set for a day on which it would not count', () => {
  const { fields, reasons } = score(MISSING_FIELDS, 'fail', { ...FSRS, delayed_min_days: 3 });
  expect(interval(fields)).toBe(3);
  expect(reasons.next_review).toBe('delayed fail; FSRS rates it again; delayed_min_days = +3 days');
});

test('the scheduler chooses nothing but next_review and its state, and the ladder writes no state', () => {
  const event = fc.tuple(fc.nat(40), fc.constantFrom('4/4', '3/4', '1/4', 'gave-up', 'study', 'hint'), fc.boolean());
  const happen = (fields, what, on, scheduling) => {
    if (what === 'study') return study(fields, on).fields;
    return (what === 'hint' ? takeHint(fields, on, scheduling) : score(fields, what, scheduling, on)).fields;
  };
  fc.assert(
    fc.property(fc.array(event), (events) => {
      let [on, ladder, mixed] = [START, MISSING_FIELDS, MISSING_FIELDS];
      for (const [days, what, adaptive] of events) {
        on = addDays(on, days);
        const before = mixed;
        ladder = happen(ladder, what, on, LADDER);
        mixed = happen(mixed, what, on, adaptive ? FSRS : LADDER);
        expect(mixed).toMatchObject({ ...ladder, next_review: ladder.next_review && expect.any(String) });
        if (!adaptive) expect(stateOf(mixed)).toEqual(stateOf(before));
      }
      expect(Object.keys(ladder)).toEqual(Object.keys(MISSING_FIELDS));
    }),
  );
});

describe('what is no delayed test', () => {
  const known = tested(THRICE, FSRS);
  const on = addDays(known.last_tested, 5);
  const studied = study(known, on).fields;
  const early = score(studied, '0/4', FSRS, on).fields;

  test.each([
    ['an early test', early, known.next_review],
    ['an early give-up', score(studied, 'gave-up', FSRS, on).fields, addDays(on, 1)],
    ['a hint and an early test', takeHint(early, on, FSRS).fields, addDays(on, 1)],
  ])('%s leaves the memory for the next test to build on', (_, fields, next_review) => {
    expect(fields.next_review).toBe(next_review);
    const next = score(fields, 'pass', FSRS, addDays(on, 2)).fields;
    expect(memoryOf(next)).toEqual(review(memoryOf(known), 7, 'good'));
  });
});

describe('switching', () => {
  test('a node from the ladder starts from its interval', () => {
    const { fields, reasons } = score(tested(THRICE, LADDER), 'pass', FSRS);
    expect(memoryOf(fields)).toEqual(review({ stability: 16, difficulty: 5 }, 16, 'good'));
    expect(reasons.next_review).toContain('starting from its interval of 16 days');
    expect(interval(fields)).toBeGreaterThan(35);
  });

  test('a hint on the ladder does not shrink the seed', () => {
    const climbed = tested(THRICE, LADDER);
    const hinted = takeHint(climbed, climbed.last_tested, LADDER).fields;
    expect(memoryOn(hinted, climbed.next_review, FSRS)).toBeCloseTo(0.9, 6);
  });

  test('a fail during a spell on the ladder outweighs the old stability', () => {
    const known = tested(THRICE, FSRS);
    const { fields } = score(tested(['fail'], LADDER, known), 'pass', FSRS);
    expect(memoryOf(fields)).toEqual(review({ stability: 1, difficulty: known.fsrs_difficulty }, 1, 'good'));
  });
});

test('recall falls to the retention by the next review, and is unknown on the ladder or before a test', () => {
  const known = tested(THRICE, FSRS);
  expect(memoryOn(known, addDays(known.last_tested, -3), FSRS)).toBe(1);
  expect(memoryOn(known, known.next_review, FSRS)).toBeCloseTo(0.9, 2);
  expect(memoryOn(known, addDays(known.next_review, 100), FSRS)).toBeLessThan(0.85);
  expect(memoryOn(study(MISSING_FIELDS, START).fields, START, FSRS)).toBeNull();
});
