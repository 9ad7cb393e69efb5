import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortNaturally } from '../../src/core/natural-order.ts';

const name = fc.array(fc.constantFrom('a', 'B', '-', ' ', '0', '1', '9'), { maxLength: 6 }).map((all) => all.join(''));
const padded = (text) => text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(8, '0'));
const compare = (a, b) => Number(a > b) - Number(a < b);

test('names sort as if their numbers were padded with zeros', () => {
  fc.assert(
    fc.property(fc.array(name), (names) => {
      const expected = names.toSorted((a, b) => compare(padded(a), padded(b)) || compare(a, b));
      expect(sortNaturally(names, String)).toEqual(expected);
    }),
    { seed: 7, numRuns: 300 },
  );
});
