import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pausedNodes } from '../../src/core/model/branch.ts';
import { isHeading } from '../../src/core/model/heading.ts';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { Tree } from '../../src/core/model/tree.ts';
import { queueOf } from '../../src/core/schedule/queue.ts';
import { anyFields, idsOf, inDays, nodeAt, SEEDED, TODAY, unreadableAt } from './sample-nodes.ts';

const LISTS = ['due', 'neverTested', 'frontier', 'blocked', 'coming', 'paused', 'unreadable'];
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

test.each(['ladder', 'fsrs'])(
  'every file but a heading is in exactly one list, with pauses and exams, under %s',
  (scheduler) => {
    const names = [...'abcdefgh'];
    const anyExam = fc.option(fc.integer({ min: -2, max: 10 }).map(inDays), { freq: 2 });
    const anyFile = fc.record({
      place: fc.constantFrom(...names, 'a/b', 'a/b/c', 'a/d', 'e/f', 'x/g'),
      fields: fc.oneof(
        anyFields,
        fc.constant({ status: 'reviewing', last_tested: inDays(-20), next_review: inDays(15) }),
      ),
      prereqs: fc.subarray([...names, 'ghost', 'broken'], { maxLength: 3 }),
      paused: fc.constantFrom(null, null, null, true, false),
      examDate: anyExam,
    });
    fc.assert(
      fc.property(fc.uniqueArray(anyFile, { selector: ({ place }) => place }), anyExam, (files, exam_date) => {
        const nodes = files.map(({ place, fields, prereqs, ...rest }) => nodeAt(place, { ...fields, prereqs }, rest));
        const broken = unreadableAt('broken');
        const settings = { ...DEFAULT_SETTINGS, exam_date, scheduling: { ...DEFAULT_SETTINGS.scheduling, scheduler } };
        const tree = new Tree(nodes, [broken]);
        const found = queueOf(tree, settings, TODAY);
        const queued = nodes.filter((node) => !isHeading(tree, node) || pausedNodes(tree).has(node));
        const listed = LISTS.flatMap((list) => found[list].map((entry) => (entry.node ?? entry).path));
        expect(listed.sort()).toEqual([...queued, broken].map(({ path }) => path).sort());
        expect(found.coming.filter(({ on }) => on <= TODAY)).toEqual([]);
      }),
      SEEDED,
    );
  },
);

test('the frontier goes by exam, then by all that a node unlocks, and headings are left out', () => {
  const { frontier, ranks } = queue([
    nodeAt('a', {}, { text: '# A\n\n## Summary\n\n## Cards\n' }),
    nodeAt('a/idle'),
    nodeAt('a/one'),
    nodeAt('a/root'),
    nodeAt('left', { prereqs: ['root', 'one'] }),
    nodeAt('right', { prereqs: ['ROOT'] }),
    nodeAt('top', { prereqs: ['left', 'right', 'top'] }),
    nodeAt('x', {}, { examDate: inDays(30), text: '# X\nProse.' }),
    nodeAt('x/past', {}, { examDate: inDays(-1) }),
    nodeAt('y'),
    nodeAt('z', { prereqs: ['y'] }, { examDate: inDays(20) }),
  ]);
  const shown = frontier.map((node) => `${node.id} ${ranks.get(node).unlocks}`);
  expect(shown).toEqual(['y 1', 'x 0', 'past 0', 'root 3', 'one 2', 'idle 0']);
  expect(idsOf(queue([nodeAt('a'), nodeAt('a/b')]).frontier)).toEqual(['b']);
});

test('a long chain is counted up to 100', () => {
  const chain = Array.from({ length: 500 }, (_, i) => nodeAt(`n${i}`, { prereqs: i > 0 ? [`n${i - 1}`] : [] }));
  expect([...queue(chain).ranks.values()]).toMatchObject([{ unlocks: 100 }]);
});

test('each started node comes once in the week before an exam, a share each day, and none after it', () => {
  const known = { status: 'mastered', last_tested: inDays(-3), next_review: inDays(32) };
  const fresh = () => Array.from({ length: 60 }, (_, i) => nodeAt(`n${i}`, known));
  const dueOn = (nodes, ahead) =>
    queueOf(new Tree(nodes, []), { ...DEFAULT_SETTINGS, exam_date: inDays(10) }, inDays(ahead)).due;
  const nodes = fresh();
  const perDay = Array.from({ length: 12 }, (_, ahead) => {
    const due = dueOn(nodes, ahead).slice(0, 10);
    for (const { node, exam } of due) {
      expect(exam).toBe(inDays(10));
      node.fields.last_tested = inDays(ahead);
    }
    return due.length;
  });
  expect(perDay.map((count) => Number(count > 0)).join('')).toBe('000111111000');
  expect(perDay.reduce((a, b) => a + b)).toBe(60);
  expect([dueOn(fresh(), 10).length, dueOn(fresh(), 11).length]).toEqual([60, 0]);
});

test('under FSRS the least likely to be recalled comes first, not the most overdue', () => {
  const passed = { status: 'reviewing', last_result: 'pass' };
  const tree = new Tree(
    [
      nodeAt('firm', { ...passed, passes_in_a_row: 4, last_tested: inDays(-45), next_review: inDays(-10) }),
      nodeAt('frail', { ...passed, passes_in_a_row: 1, last_tested: inDays(-9), next_review: inDays(-6) }),
    ],
    [],
  );
  const first = (scheduler) =>
    queueOf(tree, { ...DEFAULT_SETTINGS, scheduling: { ...DEFAULT_SETTINGS.scheduling, scheduler } }, TODAY).due[0];
  expect([first('ladder').node.id, first('fsrs').node.id]).toEqual(['firm', 'frail']);
});
