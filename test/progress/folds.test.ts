import { describe, expect, it } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import type { Scheduling } from '../../src/core/model/settings.ts';
import { totalsOf } from '../../src/progress/fold.ts';
import type { Answer } from '../../src/progress/history.ts';
import { keysShown } from '../../src/progress/keys-shown.ts';
import { openMistakes } from '../../src/progress/mistakes.ts';
import { readinessOf } from '../../src/progress/question-ladder.ts';
import { TODAY } from '../vault.ts';

const scheduling: Scheduling = {
  ladder_days: [1, 3, 7],
  pass_threshold: 0.67,
  delayed_min_days: 1,
  mastered_after_passes: 3,
};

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

describe('a question on the ladder', () => {
  it.each<[string, Given[], number, string]>([
    ['starts unseen', [], 0, 'unseen'],
    ['rests after a pass', [right(0)], 2, 'resting'],
    ['is due when its rung is over', [right(0)], 3, 'due'],
    ['rests longer after each pass', [right(0), right(3)], 9, 'resting'],
    ['retires on passing the top rung', [right(0), right(3), right(10)], 99, 'retired'],
    ['comes out of retirement by a miss', [right(0), right(3), right(10), wrong(11)], 11, 'missed'],
    ['starts over after a miss', [right(0), right(3), wrong(10), right(11)], 14, 'due'],
    ['counts only the first attempt of a day', [wrong(0), right(0)], 1, 'missed'],
    ['does not climb by a hinted answer', [right(0, { hinted: true })], 1, 'due'],
    ['climbs by its parallel', [wrong(0), right(1, { question: 'p', parallel: 'q' })], 2, 'resting'],
    ['follows a corrected grade', [wrong(0), right(0, { replaces: 'e0' })], 1, 'resting'],
  ])('%s', (_, given, days, readiness) => {
    const climb = totals(...given).climbs.get('q');
    expect(readinessOf(climb, addDays(TODAY, days), scheduling)).toBe(readiness);
  });
});

describe('a mistake', () => {
  it.each<[string, Given[], number]>([
    ['is opened by a partial answer', [[0, 'partial']], 1],
    ['is not opened by a slip', [[0, 'slip']], 0],
    ['stays open after a right answer on the same day', [wrong(0), right(0)], 1],
    ['stays open on the day of its latest miss', [wrong(0), wrong(1), right(1)], 1],
    ['closes on a later day', [wrong(0), right(1)], 0],
    ['closes by its parallel', [wrong(0), right(1, { question: 'p', parallel: 'q' })], 0],
    ['stays one when its parallel is missed', [wrong(0), wrong(1, { question: 'p', parallel: 'q' })], 1],
    ['is not closed by another question', [wrong(0), right(1, { question: 'p' })], 1],
    ['closes whatever the order of the files', [right(1), wrong(0)], 0],
  ])('%s', (_, given, open) => {
    expect(openMistakes(totals(...given))).toHaveLength(open);
  });
});

it('counts a key that was shown twice in a day once', () => {
  expect(keysShown(totals(wrong(0), right(0), right(1)), 'a')).toEqual([TODAY, '2026-03-11']);
});
