import fc from 'fast-check';
import { expect, test } from 'vitest';
import { queueOf } from '../../src/core/queue.ts';
import { DEFAULT_SETTINGS } from '../../src/core/settings.ts';
import { Tree } from '../../src/core/tree.ts';
import { anyFields, idsOf, inDays, nodeAt, SEEDED, TODAY, unreadableAt } from './sample-nodes.ts';

const LISTS = ['due', 'neverTested', 'frontier', 'blocked', 'coming', 'unreadable'];
const queue = (nodes, unreadable = []) => queueOf(new Tree(nodes, unreadable), DEFAULT_SETTINGS, TODAY);
const tested = { status: 'learning', last_tested: inDays(-5) };

test.each([
  ['a review today', { ...tested, next_review: TODAY }, { due: [{ overdueDays: 0 }] }],
  ['a review tomorrow', { ...tested, next_review: inDays(1) }, { coming: [{ on: inDays(1) }] }],
  ['an old test and no review', tested, { due: [{ overdueDays: 4 }] }],
  ['an old test, study today and no review', { ...tested, last_studied: TODAY }, { coming: [{ on: inDays(1) }] }],
  ['a test on the last day of the calendar', { last_tested: '9999-12-31' }, { coming: [{ on: '9999-12-31' }] }],
  ['study and no test', { status: 'learning', last_studied: inDays(-2) }, { neverTested: [{ since: inDays(-2) }] }],
  ['no test and a later review', { status: 'reviewing', next_review: inDays(3) }, { neverTested: [{ since: null }] }],
  ['no test and a past review', { status: 'learning', next_review: inDays(-3) }, { due: [{ overdueDays: 3 }] }],
  ['status new and a test', { last_tested: inDays(-1) }, { due: [{ overdueDays: 0 }] }],
  ['status new and a later review', { next_review: inDays(3) }, { frontier: [{ id: 'a' }] }],
])('a node with %s has its place', (_, fields, expected) => {
  expect(queue([nodeAt('a', fields)])).toMatchObject(expected);
});

test('due nodes come by calibration gap, then days overdue, then hints', () => {
  const { due } = queue([
    nodeAt('a', { ...tested, next_review: TODAY, confidence: 2, last_result: 'fail' }),
    nodeAt('b', { ...tested, next_review: TODAY, hint_count: 2 }),
    nodeAt('c', { ...tested, next_review: inDays(-3), confidence: 4, last_result: '3/3' }),
    nodeAt('d', { ...tested, next_review: TODAY, confidence: 3, last_result: '2/3' }),
  ]);
  expect(due.map(({ node, gap }) => `${node.id}${gap ? '!' : ''}`)).toEqual(['d!', 'c', 'b', 'a']);
});

test('a prerequisite blocks until it is proven, also when it is unknown or unreadable', () => {
  const { frontier, blocked } = queue(
    [
      nodeAt('known', { status: 'reviewing' }),
      nodeAt('shaky', { status: 'learning' }),
      nodeAt('ready', { prereqs: ['KNOWN'] }),
      nodeAt('waits', { prereqs: ['known', 'Shaky', 'shaky', 'ghost', 'broken'] }),
    ],
    [unreadableAt('broken')],
  );
  expect(idsOf(frontier)).toEqual(['ready']);
  expect(blocked[0].needs).toEqual([
    { id: 'shaky', status: 'learning' },
    { id: 'ghost', status: 'unknown' },
    { id: 'broken', status: 'unreadable' },
  ]);
});

test.each([
  [9, 9, 4, 0],
  [1, 9, 1, 2],
  [0, 1, 0, 1],
])('with %i due and %i ready, 45 minutes hold %i reviews and %i new nodes', (due, ready, reviews, fresh) => {
  const nodes = Array.from({ length: due + ready }, (_, i) => nodeAt(`n${i}`, i < due ? tested : {}));
  expect(queue(nodes).budget).toMatchObject({ minutes: 45, reviews, new: fresh });
});

test('every file is in exactly one list', () => {
  const names = [...'abcdefgh'];
  const anyFile = fc.record({
    name: fc.constantFrom(...names),
    fields: anyFields,
    prereqs: fc.subarray([...names, 'ghost', 'broken'], { maxLength: 3 }),
  });
  fc.assert(
    fc.property(fc.array(anyFile), (files) => {
      const nodes = files.map(({ name, fields, prereqs }, i) => nodeAt(`f${i}/${name}`, { ...fields, prereqs }));
      const broken = unreadableAt('broken');
      const found = queue(nodes, [broken]);
      const listed = LISTS.flatMap((list) => found[list].map((entry) => (entry.node ?? entry).path));
      expect(listed.sort()).toEqual([...nodes, broken].map(({ path }) => path).sort());
      expect(found.coming.filter(({ on }) => on <= TODAY)).toEqual([]);
    }),
    SEEDED,
  );
});
