import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/core/model/settings.ts';
import { Tree } from '../../src/core/model/tree.ts';
import { goalOf } from '../../src/core/plan/goal.ts';
import { EFFORT, planOf } from '../../src/core/plan/plan.ts';
import { courseOf, idsOf, inDays, nodeAt, SEEDED, treeOf, unreadableAt } from './sample-nodes.ts';

const goal = (tree, id) => goalOf(courseOf(tree, DEFAULT_SETTINGS), tree.find(id), EFFORT.full);
const many = (count) => Array.from({ length: count }, (_, i) => nodeAt(`n${i}`));
const plan = (nodes, days, more = {}) =>
  planOf(courseOf(new Tree(nodes, []), { ...DEFAULT_SETTINGS, exam_date: inDays(days), ...more }), 'full');
const PASSED = { status: 'reviewing', last_tested: inDays(-9), last_result: '4/4', next_review: inDays(7) };

describe('the path to a goal', () => {
  it('goes through the branch, puts prerequisites first and stops at what is proven', () => {
    const tree = treeOf(
      nodeAt('top'),
      nodeAt('top/a', { prereqs: ['b', 'known'] }),
      nodeAt('top/b', { prereqs: ['outside'] }),
      nodeAt('outside', { status: 'learning' }),
      nodeAt('known', { ...PASSED, prereqs: ['behind'] }),
      nodeAt('behind'),
    );
    const { steps, minutes, weeks } = goal(tree, 'top');
    expect(steps.map(({ id, next }) => `${id} ${next}`)).toEqual(['outside test', 'b wait', 'a wait']);
    expect({ minutes, weeks }).toEqual({ minutes: 60, weeks: 2 });
  });

  it('names cycles, and missing and paused prerequisites', () => {
    const nodes = [
      nodeAt('a', { prereqs: ['b', 'gone', 'broken', 'aside'] }),
      nodeAt('b', { prereqs: ['a'] }),
      nodeAt('aside', {}, { paused: true }),
    ];
    expect(goal(new Tree(nodes, [unreadableAt('broken')]), 'a')).toMatchObject({
      cycles: [['a', 'b']],
      missing: [
        { id: 'gone', status: 'unknown' },
        { id: 'broken', status: 'unreadable' },
      ],
      steps: [{ id: 'b' }, { id: 'aside', next: 'resume' }, { id: 'a' }],
      takes_longer: false,
    });
  });

  it('follows a chain of 10,000', () => {
    const chain = many(10_000).map(({ id }, i) => nodeAt(id, { prereqs: i > 0 ? [`n${i - 1}`] : [] }));
    const { steps, takes_longer } = goal(new Tree(chain, []), 'n9999');
    expect(idsOf(steps)).toEqual(idsOf(chain));
    expect(takes_longer).toBe(true);
  });
});

describe('the plan for an exam', () => {
  it('fits a small course, leaves out its heading and changes no node', () => {
    const nodes = [nodeAt('top'), nodeAt('top/a'), nodeAt('top/b', { prereqs: ['a'] })];
    expect(plan(nodes, 30)).toMatchObject({ needed: null, exams: [{ nodes: 2, fits: true, new_per_week: 1 }] });
    expect(nodes.map(({ fields }) => fields.status)).toEqual(['new', 'new', 'new']);
  });

  it('suggests only a budget under which everything fits', () => {
    const cases = [fc.integer({ min: 1, max: 30 }), fc.integer({ min: 4, max: 40 }), fc.integer({ min: 1, max: 9 })];
    const holds = (count, days, sessions_per_week) => {
      const { needed, exams } = plan(many(count), days, { schedule: { sessions_per_week, minutes_per_session: 30 } });
      expect(needed === null).toBe(exams[0].fits);
      if (needed !== null) expect(plan(many(count), days, { schedule: needed }).exams[0].fits).toBe(true);
    };
    fc.assert(fc.property(...cases, holds), { ...SEEDED, numRuns: 25 });
  });

  it('shares one budget between exams', () => {
    const branch = (name) => [
      nodeAt(name, {}, { examDate: inDays(name === 'a' ? 14 : 15) }),
      ...many(7).map(({ id }) => nodeAt(`${name}/${name}${id}`)),
    ];
    const fits = (nodes) => plan(nodes, 0, { exam_date: null }).exams.map((exam) => exam.fits);
    expect(fits(branch('b'))).toEqual([true]);
    expect(fits([...branch('a'), ...branch('b')])[1]).toBe(false);
  });

  it('asks for no more time when only a missing prerequisite is in the way', () => {
    const { needed, exams } = plan([nodeAt('a', { prereqs: ['gone'] }), nodeAt('b', { prereqs: ['a'] })], 30);
    expect(needed).toBeNull();
    expect(exams[0].not_covered.map(({ why }) => why)).toEqual(['blocked', 'blocked']);
  });

  it('knows that no budget shortens a chain', () => {
    const chain = many(9).map(({ id }, i) => nodeAt(id, { prereqs: i > 0 ? [`n${i - 1}`] : [] }));
    expect(plan(chain, 4).needed).toBe('impossible');
  });

  it('puts weak nodes first on the eve', () => {
    const failed = { status: 'learning', last_tested: inDays(-2), last_result: '1/4' };
    const nodes = [nodeAt('a', PASSED), nodeAt('b'), nodeAt('c', { status: 'learning' }), nodeAt('d', failed)];
    expect(idsOf(plan(nodes, 1).exams[0].last_looks)).toEqual(['d', 'c', 'b', 'a']);
  });

  it('estimates recall only under FSRS', () => {
    const scheduling = { ...DEFAULT_SETTINGS.scheduling, scheduler: 'fsrs' };
    const { recall } = plan([nodeAt('a', PASSED)], 60, { scheduling }).exams[0];
    expect(recall.with_plan).toBeGreaterThan(recall.without_study);
    expect(plan([nodeAt('a', PASSED)], 60).exams[0].recall).toBeNull();
  });

  it('does not play to a date centuries off', () => {
    expect(plan(many(3), 0, { exam_date: '9999-12-31' }).exams[0]).toMatchObject({ played: false, fits: null });
  });
});
