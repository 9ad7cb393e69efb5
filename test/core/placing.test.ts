import { describe, expect, it } from 'vitest';
import { daysBetween } from '../../src/core/model/day.ts';
import { isPlaced, MISSING_FIELDS } from '../../src/core/model/node.ts';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { gapOf } from '../../src/core/plan/cover.ts';
import { pathTo } from '../../src/core/plan/goal.ts';
import { nextTestOf, place } from '../../src/core/schedule/placing.ts';
import { queueOf } from '../../src/core/schedule/queue.ts';
import { giveUp, scoreTest } from '../../src/core/schedule/scoring.ts';
import { idsOf, inDays, nodeAt, TODAY, treeOf } from './sample-nodes.ts';

const { scheduling } = DEFAULT_SETTINGS;
const PLACED = place(MISSING_FIELDS, TODAY).fields;
const test = (result, days = 0, tooSoon = null) => ({ result, day: inDays(days), confidence: null, tooSoon });

describe.each(['ladder', 'fsrs'])('under the %s scheduler', (scheduler) => {
  const rules = { ...scheduling, scheduler };

  it('each pass moves the status as usual, and brings a placed topic back by the top rung', () => {
    const first = scoreTest(PLACED, test('3/3'), rules).fields;
    expect(first).toMatchObject({ status: 'reviewing', passes_in_a_row: 1, next_review: inDays(35), placed: TODAY });
    expect(scoreTest(first, test('3/3', 35), rules).fields).toMatchObject({ next_review: inDays(70), placed: TODAY });
  });

  it('a fail ends the placing, and is otherwise like any fail', () => {
    const failed = scoreTest(PLACED, test('0/3', 5), rules).fields;
    expect(failed).toEqual(scoreTest(MISSING_FIELDS, test('0/3', 5), rules).fields);
    expect(scoreTest(PLACED, test('0/3', 5, 'too soon'), rules).fields).toMatchObject({ status: 'new', placed: null });
    expect(giveUp(PLACED, test('fail'), rules).fields.placed).toBeNull();
  });
});

it('a placed topic unblocks its dependents, also through a heading, and is no step to a goal', () => {
  const goal = nodeAt('goal', { prereqs: ['unit'] });
  const tree = treeOf(nodeAt('unit'), nodeAt('unit/a', { placed: TODAY, prereqs: ['gone'] }), goal);
  const queue = queueOf(tree, DEFAULT_SETTINGS, TODAY);
  expect([idsOf(queue.frontier), queue.blocked, queue.coming.length]).toEqual([['goal'], [], 1]);
  expect(idsOf(pathTo(tree, [goal]).steps)).toEqual(['goal']);
});

it('first tests are spread over the whole top rung', () => {
  const waits = Array.from({ length: 350 }, (_, at) =>
    daysBetween(TODAY, nextTestOf({ id: `topic-${at}`, fields: PLACED }, scheduling)),
  );
  expect([Math.min(...waits), Math.max(...waits)]).toEqual([1, 35]);
  expect(Math.max(...waits.map((wait) => waits.filter((other) => other === wait).length))).toBeLessThan(22);
});

it('every assumed topic is due in the last week before its exam', () => {
  const tree = treeOf(...['a', 'b', 'c', 'd'].map((id) => nodeAt(id, { placed: TODAY })));
  expect(queueOf(tree, { ...DEFAULT_SETTINGS, exam_date: inDays(9) }, inDays(2)).due).toHaveLength(4);
  expect(gapOf(PLACED, inDays(9))).toBe('not_proven');
});

it('a placing that a merge brought in after a fail does not stand', () => {
  const failed = scoreTest(MISSING_FIELDS, test('0/3', 5), scheduling).fields;
  expect(isPlaced({ ...failed, placed: TODAY })).toBe(false);
  expect(isPlaced(place({ ...failed, placed: TODAY }, inDays(6)).fields)).toBe(true);
});
