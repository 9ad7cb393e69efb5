import { describe, expect, it } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { daysToDue, readinessOf } from '../../src/progress/card-memory.ts';
import { totalsOf } from '../../src/progress/fold.ts';
import type { Answer } from '../../src/progress/history.ts';
import { keysShown } from '../../src/progress/keys-shown.ts';
import { TODAY } from '../vault.ts';
import { mistakesOf } from './standing.ts';

/** Each is the days after TODAY, a verdict, and what else differs. */
type Given = [number, Answer['verdict'], Partial<Answer>?];

function totals(...given: Given[]) {
  const about = { quiz: 'z', item: 1, question: 'q', node: 'a', fingerprint: 'f', style: 'standard', attempt: 1 };
  return totalsOf(
    given.map(([days, verdict, rest], place) => {
      const day = addDays(TODAY, days);
      const at = `${day}T12:00:0${place}.000Z`;
      return { v: 1, type: 'verdict', id: `e${place}`, at, day, by: 'rule', verdict, ...about, ...rest };
    }),
  );
}

const right = (days: number, rest?: Partial<Answer>): Given => [days, 'correct', rest];
const wrong = (days: number, rest?: Partial<Answer>): Given => [days, 'incorrect', rest];

describe("a question's memory", () => {
  const memory = (...given: Given[]) => totals(...given).cards.get('q')?.memory;
  /** Days from its last answer to its next. */
  const gap = (given: Given[], retention = 0.9) => {
    const card = memory(...given);
    return daysToDue(card, card.lastAsked, retention);
  };

  it.each<[string, Given[], number, string]>([
    ['starts unseen', [], 0, 'unseen'],
    ['rests after a pass', [right(0)], 1, 'resting'],
    ['is due when its gap is over', [right(0)], 2, 'due'],
    ['never retires', [0, 2, 13, 60, 220, 700].map((days) => right(days)), 5000, 'due'],
    ['counts only the first attempt of a day', [wrong(0), right(0)], 1, 'missed'],
    ['counts an answer to its parallel', [wrong(0), right(1, { question: 'p', parallel: 'q' })], 2, 'resting'],
    ['follows a corrected grade', [wrong(0), right(0, { replaces: 'e0' })], 1, 'resting'],
  ])('%s', (_, given, days, readiness) => {
    expect(readinessOf(memory(...given), addDays(TODAY, days), 0.9)).toBe(readiness);
  });

  it('gives a longer gap after each pass', () => {
    const passes = [0, 2, 13, 59].map((days) => right(days));
    expect([1, 2, 3, 4].map((count) => gap(passes.slice(0, count)))).toEqual([2, 11, 46, 163]);
  });

  it('brings a miss back the next day, however well it was known', () => {
    expect(gap([right(0), right(2), right(13), right(59), wrong(222)], 0.7)).toBe(1);
  });

  it('orders the gaps by rating, and takes a hint or a slip as hard', () => {
    const gapAfter = (last: Given) => gap([right(0), last]);
    const hard = gapAfter(right(2, { rating: 'hard' }));
    expect(hard).toBeLessThan(gapAfter(right(2)));
    expect(gapAfter(right(2, { rating: 'easy' }))).toBeGreaterThan(gapAfter(right(2)));
    expect([gapAfter(right(2, { hinted: true })), gapAfter([2, 'slip'])]).toEqual([hard, hard]);
  });

  it('gives a shorter gap at a higher retention', () => {
    expect(gap([right(0), right(2)], 0.95)).toBeLessThan(gap([right(0), right(2)], 0.85));
  });

  it('is the same in every style', () => {
    expect(memory(right(0, { style: 'review' }), right(2, { style: 'dojo' }))).toEqual(memory(right(0), right(2)));
  });

  it("is left alone by practice, which neither starts it nor takes the place of that day's answer", () => {
    const practice = { practice: true };
    expect(memory(right(0, practice))).toBeUndefined();
    expect(memory(right(0), wrong(1, practice), right(2, practice), right(2))).toEqual(memory(right(0), right(2)));
  });

  it('was moved by the practice of earlier releases, whose due days hold', () => {
    expect(memory(right(0), right(2, { style: 'practice' }))).toEqual(memory(right(0), right(2)));
  });

  it('counts no lapse at first sight', () => {
    expect(memory(wrong(0), wrong(1), right(2), wrong(5)).lapses).toBe(2);
  });

  it('moves once on a day with answers to both its parallel and itself', () => {
    const byParallel = [wrong(0), wrong(1, { question: 'p', parallel: 'q' })];
    expect(memory(...byParallel, right(1))).toEqual(memory(...byParallel));
  });
});

describe('a mistake', () => {
  it.each<[string, Given[], number]>([
    ['is opened by a partial answer', [[0, 'partial']], 1],
    ['is opened in practice', [wrong(0, { practice: true })], 1],
    ['closes in practice', [wrong(0), right(1, { practice: true })], 0],
    ['is not opened by a slip', [[0, 'slip']], 0],
    ['stays open after a right answer on the same day', [wrong(0), right(0)], 1],
    ['stays open on the day of its latest miss', [wrong(0), wrong(1), right(1)], 1],
    ['closes on a later day', [wrong(0), right(1)], 0],
    ['closes by its parallel', [wrong(0), right(1, { question: 'p', parallel: 'q' })], 0],
    ['stays one when its parallel is missed', [wrong(0), wrong(1, { question: 'p', parallel: 'q' })], 1],
    ['is not closed by another question', [wrong(0), right(1, { question: 'p' })], 1],
    ['closes whatever the order of the files', [right(1), wrong(0)], 0],
  ])('%s', (_, given, open) => {
    expect(mistakesOf(totals(...given))).toHaveLength(open);
  });
});

it('counts a key that was shown twice in a day once', () => {
  expect(keysShown(totals(wrong(0), right(0), right(1)), 'a', TODAY)).toEqual([TODAY, '2026-03-11']);
});
