import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { beyondShare } from '../../src/core/schedule/budget.ts';
import { loadOf, loadOfNewNode } from '../../src/core/schedule/load.ts';
import { queueOf } from '../../src/core/schedule/queue.ts';
import { anyFields, inDays, nodeAt, SEEDED, TODAY, treeOf } from './sample-nodes.ts';

const NEW = {};
const UNTESTED = { status: 'learning', last_studied: inDays(-2), sessions: [inDays(-2)] };
const STUDIED_TODAY = { status: 'learning', last_studied: TODAY, sessions: [TODAY] };
const reviewIn = (days, passes_in_a_row = 4) => ({
  status: 'mastered',
  last_tested: inDays(-40),
  next_review: inDays(days),
  passes_in_a_row,
});
const TESTED_TODAY = { ...reviewIn(35), last_tested: TODAY };

const many = (count, fields) => Array.from({ length: count }, () => fields);
const schedulingOf = (scheduler) => ({ ...DEFAULT_SETTINGS.scheduling, scheduler });
function queue(groups, { sessions = 4, minutes = 45, scheduler = 'ladder', today = TODAY } = {}) {
  const schedule = { sessions_per_week: sessions, minutes_per_session: minutes };
  const nodes = groups.flat().map((fields, place) => nodeAt(`n${place}`, fields));
  return queueOf(treeOf(...nodes), { ...DEFAULT_SETTINGS, schedule, scheduling: schedulingOf(scheduler) }, today);
}
const budget = (groups, options) => queue(groups, options).budget;

test.each(['ladder', 'fsrs'])('on %s, a fresh vault is offered a session of new nodes', (scheduler) => {
  expect(budget([many(9, NEW)], { scheduler })).toEqual({ minutes: 45, reviews: 0, new: 3, waiting: 0, note: null });
});

test('a first test is a review', () => {
  expect(budget([many(3, UNTESTED), many(9, NEW)])).toMatchObject({ reviews: 3, new: 1 });
});

test('after a holiday, a session of reviews is offered and the others wait', () => {
  const found = budget([many(30, reviewIn(-20)), many(9, NEW)]);
  expect(found).toMatchObject({ reviews: 4, new: 0, waiting: 26 });
  expect(beyondShare(found)).toEqual([
    '26 more reviews wait, with their dates unchanged.',
    "New nodes wait, as reviews fill today's session.",
  ]);
});

test.each([
  [12, 3],
  [14, 2],
  [16, 1],
  [17, 0],
])('with %i reviews in the coming week, %i new nodes have room for their two', (reviews, fresh) => {
  const found = budget([many(reviews, reviewIn(3)), many(9, NEW)]);
  expect(found.new).toBe(fresh);
  expect(found.note).toEqual(fresh === 3 ? null : expect.stringContaining('4 × 45 minutes a week'));
});

test('a crush in the second week holds new nodes back, and one in the third does not yet', () => {
  expect(budget([many(40, reviewIn(10)), NEW]).new).toBe(0);
  expect(budget([many(40, reviewIn(14)), NEW]).new).toBe(1);
});

test('more sessions a week make room', () => {
  expect(budget([many(17, reviewIn(3)), NEW], { sessions: 5 }).new).toBe(1);
});

test("today's work counts against today", () => {
  expect(budget([STUDIED_TODAY, many(9, NEW)])).toMatchObject({ reviews: 0, new: 2 });
  expect(budget([many(3, TESTED_TODAY), many(5, reviewIn(0))])).toMatchObject({ reviews: 1, waiting: 4 });
  const done = budget([many(3, STUDIED_TODAY), many(9, NEW)]);
  expect(done).toMatchObject({ reviews: 0, new: 0, note: expect.stringContaining("done today's share") });
});

test('fourteen sessions a week are two a day', () => {
  const found = budget([many(4, TESTED_TODAY), many(9, reviewIn(0))], { sessions: 14 });
  expect(found).toMatchObject({ reviews: 4, waiting: 5 });
});

test.each([
  [5, [many(2, reviewIn(0)), NEW], { reviews: 1, new: 0 }],
  [5, [NEW], { reviews: 0, new: 1 }],
  [12, [NEW], { reviews: 0, new: 1 }],
])('a session of %i minutes gets one piece of work and a message', (minutes, groups, share) => {
  const note = expect.stringContaining('Raise schedule.minutes_per_session');
  expect(budget(groups, { minutes, sessions: 1 })).toMatchObject({ ...share, note });
});

test('the last day of the calendar has a budget', () => {
  expect(budget([UNTESTED, NEW], { today: '9999-12-31' })).toMatchObject({ reviews: 1, new: 1 });
});

test('the load follows each node up the ladder', () => {
  const busyDays = (load) => load.flatMap((minutes, place) => (minutes > 0 ? [[place, minutes]] : []));
  const ladder = schedulingOf('ladder');
  const load = loadOf(queue([reviewIn(-9), UNTESTED, reviewIn(3, 1)]), ladder, 14);
  expect(Object.fromEntries(busyDays(load))).toEqual({ 0: 20, 3: 20, 10: 20 });
  expect(Object.fromEntries(busyDays(loadOfNewNode(queue([]), ladder, 14)))).toEqual({ 1: 10, 4: 10, 11: 10 });
});

test('any budget fits the session or says why not, and never withholds new nodes in silence', () => {
  const anyOptions = fc.record({
    sessions: fc.integer({ min: 1, max: 15 }),
    minutes: fc.integer({ min: 1, max: 120 }),
    scheduler: fc.constantFrom('ladder', 'fsrs'),
  });
  fc.assert(
    fc.property(fc.array(anyFields), anyOptions, (fields, options) => {
      const found = budget([fields, NEW], options);
      if (found.new === 0 || 10 * found.reviews + 15 * found.new > options.minutes) expect(found.note).not.toBeNull();
      if (found.waiting > 0) expect(found.new).toBe(0);
    }),
    SEEDED,
  );
});
