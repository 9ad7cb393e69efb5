import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MISSING_FIELDS, STATUSES } from '../../src/core/model/node.ts';
import { passes } from '../../src/core/model/result.ts';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { giveUp, scoreTest, study, takeHint, whyNotDelayed } from '../../src/core/schedule/scoring.ts';
import { anyFields, anyResult, inDays, SEEDED, TODAY } from './sample-nodes.ts';

const { scheduling } = DEFAULT_SETTINGS;
const fieldsOf = (fields) => ({ ...MISSING_FIELDS, ...fields });

function score(fields, result, confidence = null) {
  const before = fieldsOf(fields);
  const tooSoon = whyNotDelayed(before, TODAY, scheduling);
  return scoreTest(before, { result, day: TODAY, confidence, tooSoon }, scheduling);
}

describe('whether a test is delayed', () => {
  test.each([
    ['neither date', {}, 1, [], null],
    ['study yesterday', { last_studied: inDays(-1) }, 1, [], null],
    ['study today', { last_studied: TODAY, last_tested: inDays(-9) }, 1, [], 'you studied it today'],
    ['a test today', { last_studied: inDays(-9), last_tested: TODAY }, 1, [], 'you were tested on it today'],
    ['a longer wait', { last_studied: inDays(-2) }, 3, [], 'you studied it on 2026-09-13, less than 3 days ago'],
    ['a longer wait that is over', { last_studied: inDays(-3) }, 3, [], null],
    ['no wait', { last_studied: TODAY }, 0, [], null],
    ['one key shown', {}, 1, [inDays(-1), TODAY], null],
    ['two keys shown', {}, 1, [TODAY, TODAY], 'you saw its answers today'],
    ['two keys shown yesterday', {}, 1, [inDays(-1), inDays(-1)], null],
  ])('with %s', (_, fields, delayed_min_days, keysShown, reason) => {
    expect(
      whyNotDelayed(fieldsOf(fields), TODAY, { ...scheduling, delayed_min_days }, { days: keysShown, of: 5 }),
    ).toBe(reason);
  });
});

describe('a test', () => {
  test.each([
    ['new', 0, '3/3', 'reviewing', 1, 3],
    ['learning', 0, '3/3', 'reviewing', 1, 3],
    ['learning', 5, 'pass', 'reviewing', 6, 35],
    ['reviewing', 1, '4/5', 'reviewing', 2, 7],
    ['reviewing', 2, '4/5', 'mastered', 3, 16],
    ['mastered', 0, 'pass', 'mastered', 1, 3],
    ['mastered', 7, 'pass', 'mastered', 8, 35],
    ['mastered', 4, '0/3', 'reviewing', 0, 1],
    ['reviewing', 2, '2/3', 'learning', 0, 1],
    ['learning', 0, 'fail', 'learning', 0, 1],
    ['new', 0, 'fail', 'learning', 0, 1],
  ])('takes %s with %i passes, on %s, to %s with %i, due in %i days', (from, before, result, status, after, days) => {
    expect(score({ status: from, passes_in_a_row: before }, result).fields).toEqual(
      fieldsOf({
        status,
        passes_in_a_row: after,
        next_review: inDays(days),
        last_tested: TODAY,
        last_result: result,
        sessions: [TODAY],
      }),
    );
  });

  test('that is not delayed is recorded and moves nothing', () => {
    const before = { status: 'learning', last_studied: TODAY, next_review: inDays(5), sessions: [TODAY] };
    const { fields, notes } = score(before, '3/3');
    expect(fields).toEqual(fieldsOf({ ...before, last_tested: TODAY, last_result: '3/3' }));
    expect(notes).toEqual(["Recorded, but this doesn't count toward status because you studied it today."]);
  });

  test('changes confidence only when the learner states one', () => {
    expect([null, 4].map((stated) => score({ confidence: 2 }, 'pass', stated).fields.confidence)).toEqual([2, 4]);
  });

  test('says which rung it reached, and why two of three fails', () => {
    expect(score({}, '3/3').reasons.next_review).toBe('delayed pass; ladder_days[1] = +3 days');
    expect(score({}, '2/3').notes).toEqual([expect.stringMatching(/0\.666.*0\.67/)]);
  });

  test('dated before the last one is refused', () => {
    expect(() => score({ last_tested: inDays(1) }, 'pass')).toThrow(expect.objectContaining({ code: 'refused' }));
  });

  test('moves status one step at most, the way of its result, and a retake moves nothing', () => {
    const rank = ({ status }) => Math.max(1, STATUSES.indexOf(status));
    const testable = anyFields.filter(({ last_tested }) => last_tested === null || last_tested <= TODAY);
    fc.assert(
      fc.property(testable, anyResult, anyResult, (before, result, retake) => {
        const { fields } = score(Object.freeze(before), result);
        expect(passes(result, scheduling.pass_threshold) ? [0, 1] : [0, -1]).toContain(rank(fields) - rank(before));
        expect(fields.sessions).toEqual([...new Set([...before.sessions, TODAY])].sort());
        expect(score(fields, retake).fields).toEqual({ ...fields, last_result: retake });
      }),
      SEEDED,
    );
  });
});

describe('study', () => {
  test('starts a new node, never moves last_studied backward and changes nothing else', () => {
    fc.assert(
      fc.property(anyFields, (before) => {
        expect(study(before, TODAY).fields).toEqual({
          ...before,
          status: before.status === 'new' ? 'learning' : before.status,
          last_studied: [before.last_studied ?? TODAY, TODAY].sort()[1],
          sessions: [...new Set([...before.sessions, TODAY])].sort(),
        });
      }),
      SEEDED,
    );
  });
});

describe('a hint', () => {
  test.each([
    [inDays(9), inDays(1)],
    [inDays(1), inDays(1)],
    [inDays(-2), inDays(-2)],
    [null, null],
  ])('is counted, and turns a review on %s into one on %s', (before, after) => {
    const { fields } = takeHint(fieldsOf({ next_review: before, hint_count: 2 }), TODAY, scheduling);
    expect(fields).toEqual(fieldsOf({ next_review: after, hint_count: 3 }));
  });
});

describe('giving up', () => {
  test.each([
    [null, 'reviewing'],
    ['you studied it today', 'mastered'],
  ])('resets the ladder, and when the reason against it is %j leaves mastered as %s', (tooSoon, status) => {
    const before = fieldsOf({ status: 'mastered', passes_in_a_row: 4, confidence: 3 });
    expect(giveUp(before, { day: TODAY, tooSoon }, scheduling).fields).toEqual({
      ...before,
      status,
      passes_in_a_row: 0,
      last_result: 'gave-up',
      last_tested: TODAY,
      next_review: inDays(1),
      sessions: [TODAY],
    });
  });
});
