import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { accountOf, cardsIn, topicsIn } from '../../src/core/schedule/account.ts';
import { loadOf, loadOfNewNode } from '../../src/core/schedule/load.ts';
import { queueOf } from '../../src/core/schedule/queue.ts';
import { dayRemarks, noteText } from '../../src/locales/day.ts';
import { anyFields, factsOf, inDays, nodeAt, SEEDED, TODAY, treeOf } from './sample-nodes.ts';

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
const settingsOf = ({ sessions = 4, minutes = 45, scheduler = 'ladder' } = {}) => ({
  ...DEFAULT_SETTINGS,
  schedule: { sessions_per_week: sessions, minutes_per_session: minutes },
  scheduling: schedulingOf(scheduler),
});
function queue(groups, options = {}) {
  const nodes = groups.flat().map((fields, place) => nodeAt(`n${place}`, fields));
  return queueOf(treeOf(...nodes), settingsOf(options), options.today ?? TODAY);
}
function account(groups, options = {}) {
  const settings = settingsOf(options);
  return accountOf(queue(groups, options), settings, factsOf(settings, options.today, options.cards));
}
function budget(groups, options) {
  const day = account(groups, options);
  return {
    tests: topicsIn(day, 'tests').length,
    due: cardsIn(day)?.due ?? 0,
    fresh: cardsIn(day)?.new ?? 0,
    new: topicsIn(day, 'new_topics').length,
    waiting: day.waiting.tests,
    minutes: day.minutes,
    note: noteText(day),
  };
}

test.each(['ladder', 'fsrs'])('on %s, a fresh vault is offered a session of new topics', (scheduler) => {
  expect(budget([many(9, NEW)], { scheduler })).toMatchObject({ minutes: 45, tests: 0, new: 3, note: null });
});

test.each([
  ['due cards take their time from new topics', 0, { onTime: 6 }, { due: 6, new: 2, minutes: 31 }],
  ['and so do new cards', 0, { fresh: 20 }, { fresh: 20, new: 2, minutes: 34 }],
  ['new cards get what the tests leave', 9, { onTime: 18, fresh: 20 }, { tests: 4, due: 18, fresh: 12, minutes: 45 }],
  ['the cards of the day come before tests', 9, { onTime: 180 }, { tests: 1, due: 180, minutes: 40 }],
  ['two backlogs share the day', 9, { overdue: 500, fresh: 20 }, { tests: 2, due: 150, fresh: 0, minutes: 45 }],
  ['a backlog of cards alone gets all of it', 0, { overdue: 500 }, { due: 270, new: 0, minutes: 45 }],
  ['no card is put off on its due day', 9, { onTime: 300, overdue: 9 }, { tests: 1, due: 300, minutes: 60 }],
])('one budget: %s', (_, tests, cards, share) => {
  expect(budget([many(tests, reviewIn(0)), many(9, NEW)], { cards })).toMatchObject(share);
});

test('the cards of a topic that was just studied do not push out the next topic', () => {
  const cards = { fresh: 6, freshThisMorning: 0 };
  expect(budget([STUDIED_TODAY, many(9, NEW)], { cards })).toMatchObject({ fresh: 0, new: 2 });
  expect(budget([STUDIED_TODAY, NEW], { cards })).toMatchObject({ fresh: 6, new: 1 });
});

test('a first test is priced as any other', () => {
  expect(budget([many(3, UNTESTED), many(9, NEW)])).toMatchObject({ tests: 3, new: 1 });
});

test('after a holiday, a session of reviews is offered and the others wait', () => {
  const found = budget([many(30, reviewIn(-20)), many(9, NEW)]);
  expect(found).toMatchObject({ tests: 4, new: 0, waiting: 26 });
  expect(dayRemarks(account([many(30, reviewIn(-20)), NEW]))).toEqual([
    'That leaves 26 topic tests for another day.',
    'New topics wait until you have caught up.',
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
  expect(found.note).toEqual(fresh === 3 ? null : expect.stringContaining('no room for their tests'));
});

test('a crush in the second week holds new nodes back, and one in the third does not yet', () => {
  expect(budget([many(40, reviewIn(10)), NEW]).new).toBe(0);
  expect(budget([many(40, reviewIn(14)), NEW]).new).toBe(1);
});

test('more sessions a week make room', () => {
  expect(budget([many(17, reviewIn(3)), NEW], { sessions: 5 }).new).toBe(1);
});

test("today's work counts against today", () => {
  expect(budget([STUDIED_TODAY, many(9, NEW)])).toMatchObject({ tests: 0, new: 2 });
  expect(budget([many(3, TESTED_TODAY), many(5, reviewIn(0))])).toMatchObject({ tests: 1, waiting: 4 });
  expect(account([many(3, STUDIED_TODAY), many(9, NEW)])).toMatchObject({
    next: null,
    done: { learnt: 3, minutes: 45 },
  });
});

test('fourteen sessions a week are two a day', () => {
  const found = budget([many(4, TESTED_TODAY), many(9, reviewIn(0))], { sessions: 14 });
  expect(found).toMatchObject({ tests: 5, waiting: 4 });
});

test.each([
  [5, [many(2, reviewIn(0)), NEW], { tests: 1, new: 0 }],
  [5, [NEW], { tests: 0, new: 1 }],
  [12, [NEW], { tests: 0, new: 1 }],
])('a session of %i minutes gets one piece of work and a message', (minutes, groups, share) => {
  const note = expect.stringContaining('Raise your minutes per session');
  expect(budget(groups, { minutes, sessions: 1 })).toMatchObject({ ...share, note });
});

test('the last day of the calendar has a budget', () => {
  expect(budget([UNTESTED, NEW], { today: '9999-12-31' })).toMatchObject({ tests: 1, new: 1 });
});

test('the load follows each node up the ladder', () => {
  const busyDays = (load) => load.flatMap((minutes, place) => (minutes > 0 ? [[place, minutes]] : []));
  const ladder = schedulingOf('ladder');
  const load = loadOf(queue([reviewIn(-9), UNTESTED, reviewIn(3, 1)]), ladder, 14);
  expect(Object.fromEntries(busyDays(load))).toEqual({ 0: 20, 3: 20, 10: 20 });
  expect(Object.fromEntries(busyDays(loadOfNewNode(queue([]), ladder, 14)))).toEqual({ 1: 10, 4: 10, 11: 10 });
});

test('any day adds up, fits its budget or says why not, and withholds nothing in silence', () => {
  const anyOptions = fc.record({
    sessions: fc.integer({ min: 1, max: 15 }),
    minutes: fc.integer({ min: 1, max: 120 }),
    scheduler: fc.constantFrom('ladder', 'fsrs'),
    cards: fc.record({ onTime: fc.nat(300), overdue: fc.nat(900), fresh: fc.nat(40), done: fc.nat(100) }),
  });
  fc.assert(
    fc.property(fc.array(anyFields), anyOptions, (fields, options) => {
      const day = account([fields, NEW], options);
      const { tests, due, fresh, new: topics, note } = budget([fields, NEW], options);
      expect(day.sections.reduce((sum, { minutes }) => sum + minutes, 0)).toBe(day.minutes);
      expect(day.minutes).toBe(10 * tests + Math.ceil((due + fresh) / 6) + 15 * topics);
      expect(due + day.waiting.cards).toBe(options.cards.onTime + options.cards.overdue);
      expect(due).toBeGreaterThanOrEqual(options.cards.onTime);
      if (day.minutes > 0 && day.done.minutes + day.minutes > day.budget) expect(note).toContain('That is over');
      if (topics + day.done.learnt === 0) expect(note).toMatch(/new topics/i);
      if (fresh < options.cards.fresh) expect(note).toMatch(/new cards/i);
      if (day.waiting.tests + day.waiting.cards > 0) expect(topics).toBe(0);
    }),
    { ...SEEDED, numRuns: 500 },
  );
});
