import fc from 'fast-check';
import { createEmptyCard, fsrs, Rating } from 'ts-fsrs';
import { expect, test } from 'vitest';
import { daysUntil, recallAfter, review } from '../../src/core/schedule/fsrs.ts';

const GRADES = { again: Rating.Again, hard: Rating.Hard, good: Rating.Good, easy: Rating.Easy };
const MS_PER_DAY = 86_400_000;

test.each([
  ['again', 0.212, 6.413],
  ['hard', 1.293, 5.112],
  ['good', 2.307, 2.118],
  ['easy', 8.296, 1],
])('a first review rated %s has the default weights for its memory', (rating, stability, difficulty) => {
  expect(review(null, 0, rating)).toEqual({ stability, difficulty });
});

test('stability is the days until recall is 90%, and a higher retention comes sooner', () => {
  const memory = { stability: 20, difficulty: 5 };
  expect(recallAfter(memory, 0)).toBe(1);
  expect(recallAfter(memory, 20)).toBeCloseTo(0.9, 6);
  expect([0.8, 0.9, 0.95].map((retention) => daysUntil(memory, retention))).toEqual([66, 20, 8]);
});

test('any history gives the memory and recall of a ts-fsrs card, but for the rounding', () => {
  const step = fc.record({ days: fc.nat(400), rating: fc.constantFrom(...Object.keys(GRADES)) });
  const library = fsrs();
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 12 }), (steps) => {
      let now = new Date('2026-01-01T12:00:00Z');
      let card = createEmptyCard(now);
      let memory = null;
      for (const { days, rating } of steps) {
        now = new Date(now.getTime() + days * MS_PER_DAY);
        if (memory) expect(recallAfter(memory, days)).toBeCloseTo(library.get_retrievability(card, now, false), 2);
        card = library.next(card, now, GRADES[rating]).card;
        memory = review(memory, days, rating);
        expect(memory.stability / card.stability).toBeCloseTo(1, 2);
        expect(memory.difficulty).toBeCloseTo(card.difficulty, 2);
      }
    }),
  );
});
