import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseResult, passes, shareCorrect } from '../../src/core/model/result.ts';
import { SEEDED } from './sample-nodes.ts';

test.each([
  [' 2 / 3 ', '2/3'],
  ['03/04', '3/4'],
  ['２／３', '2/3'],
  ['PASS', 'pass'],
  ['Fail', 'fail'],
  ['Gave up', 'gave-up'],
  ['gave_up', 'gave-up'],
])('%j reads as %s', (text, result) => {
  expect(parseResult(text)).toBe(result);
});

test.each(['4/3', '0/0', '-1/3', '1.5/3', '1/2/3', '3', 'passed', ''])('%j is no result', (text) => {
  expect(parseResult(text)).toBeNull();
});

test.each([
  ['2/3', 0.67, false],
  ['2/3', 0.66, true],
  ['67/100', 0.67, true],
  ['7/10', 0.7, true],
  ['pass', 1, true],
  ['fail', 0.01, false],
  ['gave-up', 0.01, false],
])('%s at a threshold of %d passes: %s', (result, threshold, expected) => {
  expect(passes(result, threshold)).toBe(expected);
});

test('a fraction passes exactly when whole-number arithmetic says so', () => {
  const upTo100 = fc.integer({ min: 1, max: 100 });
  fc.assert(
    fc.property(upTo100, fc.nat(100), upTo100, (total, seed, percent) => {
      const correct = seed % (total + 1);
      const result = parseResult(`${correct}/${total}`);
      expect(shareCorrect(result)).toBe(correct / total);
      expect(passes(result, percent / 100)).toBe(correct * 100 >= percent * total);
    }),
    SEEDED,
  );
});
