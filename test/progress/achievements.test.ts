import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { type Achievements, achievementsOf, afterAnswer, nextBelt } from '../../src/progress/achievements.ts';
import { calibrationOf } from '../../src/progress/calibration.ts';
import { totalsOf } from '../../src/progress/fold.ts';
import type { Answer, LastingEvent } from '../../src/progress/history.ts';
import { dayStreaks } from '../../src/progress/study-days.ts';
import { TODAY } from '../vault.ts';
import { mistakesOf } from './standing.ts';

let serial = 0;

function stamp(days = 0) {
  serial += 1;
  const day = addDays(TODAY, days);
  return { v: 1, id: `e${serial}`, day, at: new Date(Date.parse(day) + serial).toISOString() } as const;
}

function answer(verdict: Answer['verdict'], rest: Partial<Answer> = {}, days = 0): Answer {
  const about = { quiz: 'z', item: 1, question: `q${serial}`, node: 'a', fingerprint: 'f', style: 'standard' };
  return { ...stamp(days), type: 'verdict', ...about, attempt: 1, by: 'rule', verdict, ...rest };
}

function finished(rest: { bonus?: number; prediction?: number | null }): LastingEvent {
  const quiz = { quiz: 'z', style: 'unit', scope: 'a', title: 'A', correct: 3, total: 4, complete: true };
  return { ...stamp(), type: 'finished', ...quiz, ...rest };
}

const standing = (...events: LastingEvent[]) => achievementsOf(totalsOf(events).achievements);
const concepts = (count: number) => Array.from({ length: count }, (_, place) => `c${place}`);
const afterRight = (before: Partial<Achievements>) =>
  afterAnswer({ ...standing(), correct: 9, total: 9, ...before }, { node: null, correct: true });

describe('XP', () => {
  it('is 15 for a correct answer and 5 for any other', () => {
    expect(standing(answer('correct')).xp).toBe(15);
    for (const other of ['incorrect', 'partial', 'skipped', 'slip'] as const)
      expect(standing(answer(other)).xp).toBe(5);
    expect(standing(answer('unmarked')).xp).toBe(0);
  });

  it("takes a quiz's bonus once", () => {
    expect(standing(finished({ bonus: 50 }), finished({ bonus: 50 })).xp).toBe(50);
  });

  it("counts only a question's first attempt on each day", () => {
    const q = { question: 'q' };
    const tries = [answer('incorrect', q), answer('correct', q), answer('correct', q, 1)];
    expect(standing(...tries)).toMatchObject({ xp: 20, accuracy: 0.5, answer_streak: 1 });
  });
});

describe.each([
  ['white', 'yellow', 500, 3],
  ['yellow', 'orange', 1500, 6],
  ['orange', 'green', 3500, 10],
  ['green', 'blue', 7000, 15],
  ['blue', 'brown', 12_000, 20],
  ['brown', 'black', 20_000, 28],
] as const)('the gate from %s to %s', (belt, next, xp, count) => {
  const atEdge = { belt, xp: xp - 15, concepts_mastered: concepts(count), correct: 599, total: 999 };

  it('opens at exactly its XP, its concepts and 60%, and gives 100 XP', () => {
    expect(afterRight(atEdge)).toMatchObject({ belt: next, xp: xp + 100 });
  });

  it.each([
    ['one XP', { xp: xp - 16 }, { xp_needed: 1 }],
    ['one concept', { concepts_mastered: concepts(count - 1) }, { concepts_needed: 1 }],
    ['one correct answer', { correct: 598 }, { accuracy_met: false }],
  ])('stays shut for want of %s', (_, short, missing) => {
    expect(nextBelt(afterRight({ ...atEdge, ...short }))).toMatchObject({ belt: next, ...missing });
  });
});

describe('belts', () => {
  it('are never taken away', () => {
    const right = Array.from({ length: 34 }, (_, place) => answer('correct', { node: `n${place % 3}` }));
    const wrong = Array.from({ length: 100 }, () => answer('incorrect'));
    expect(standing(...right, ...wrong)).toMatchObject({ belt: 'yellow', answer_streak: 0, longest_answer_streak: 34 });
  });

  it('count a concept as mastered after three correct answers, whatever its name', () => {
    const three = [1, 2, 3].map(() => answer('correct', { node: 'constructor' }));
    expect(standing(...three.slice(1)).concepts_mastered).toEqual([]);
    expect(standing(...three).concepts_mastered).toEqual(['constructor']);
  });

  it('come out the same answer by answer as from the whole history', () => {
    const one = fc.record({ node: fc.constantFrom('a', 'b', '__proto__', null), correct: fc.boolean() });
    const property = fc.property(fc.array(one, { maxLength: 150, size: 'max' }), (all) => {
      const events = all.map(({ node, correct }) => answer(correct ? 'correct' : 'incorrect', { node }));
      expect(all.reduce(afterAnswer, standing())).toEqual(standing(...events));
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

it.each([
  ['is alive through yesterday', [-2, -1], 2, 2],
  ['ends after a whole day without study, and the longest stays', [-4, -3, -2], 0, 3],
  ['starts again after a gap', [-4, -3, 0], 1, 2],
  ['leaves out days to come', [0, 1], 1, 1],
])('a day streak %s', (_, offsets, day_streak, longest_day_streak) => {
  const days = offsets.map((offset) => ({ day: addDays(TODAY, offset) }));
  expect(dayStreaks(days, TODAY)).toEqual({ day_streak, longest_day_streak });
});

it("only a question's first attempt on a day opens a mistake or adds a miss", () => {
  const q = { question: 'q' };
  expect(mistakesOf(totalsOf([answer('correct', q), answer('incorrect', q)]))).toEqual([]);
  const misses = [answer('incorrect', q), answer('incorrect', q), answer('incorrect', q, 1)];
  expect(mistakesOf(totalsOf(misses))).toMatchObject([{ misses: 2 }]);
});

it('calibration keeps stated and inferred confidence apart, and puts predictions beside scores', () => {
  const { confidence, predictions } = totalsOf([
    answer('correct', { confidence: 4 }),
    answer('incorrect', { confidence: 4 }),
    answer('correct', { confidence: 'guess' }),
    finished({ prediction: 0.5 }),
    finished({ prediction: null }),
  ]);
  expect(calibrationOf(confidence, predictions)).toMatchObject({
    stated: [{ confidence: 4, accuracy: 0.5 }],
    inferred: [{ confidence: 'guess', accuracy: 1 }],
    predictions: [{ predicted: 0.5, scored: 0.75 }],
  });
});
