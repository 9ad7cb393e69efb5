import { expect, test } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { quizScores } from '../../src/progress/quizzes.ts';
import { readTotals } from '../../src/vault/evidence/totals.ts';
import { deck, node, TODAY, vault } from '../vault.ts';
import { nodeAsked, sit } from './sit.ts';

const SOUND = { status: 'reviewing', last_result: '5/5', passes_in_a_row: 1, next_review: addDays(TODAY, 30) };

/** `b` builds on `a` and `firm`, and has just had this result. */
async function after(result, a = SOUND) {
  const v = vault({
    'kb/a.md': node('a', a, deck('a', 6)),
    'kb/firm.md': node('firm', { ...SOUND, status: 'mastered' }, deck('firm', 6)),
    'kb/b.md': node('b', { prereqs: ['firm', 'a'] }, deck('b', 4)),
  });
  await v.ok(['record', 'b', '--result', result, '--yes']);
  const on = (days) => ['--today', addDays(TODAY, days)];
  const sitOn = (days) => sit({ ...v, json: (args, options) => v.json([...args, ...on(days)], options) });
  return { v, on, sitOn };
}

test.each([['b'], ['--style=drill']])('after a fail, %s begins with a warm-up that scores nothing', async (arg) => {
  const { v, sitOn } = await after('1/5');
  const q = sitOn(4);
  const before = v.read('kb/a.md');
  const started = await q.start(arg);
  expect(started.warm_ups).toEqual([{ node: 'a', for: 'b' }]);
  expect(started.notes[0]).toContain('which it builds on');
  const asked = await q.play('--++++');
  expect(asked.map(nodeAsked).join('')).toBe('aabbbb');
  expect(asked[0]).toMatchObject({ warm_up: true, label: 'Warm-up, not scored', node: 'a' });
  expect(await q.finish('--yes')).toMatchObject({
    score: { correct: 4, total: 4 },
    nodes: [{ id: 'b', result: '4/4' }],
    warm_ups: [{ node: 'a', correct: 0, total: 2 }],
    debrief: [expect.stringContaining('may help')],
  });
  expect(v.read('kb/a.md')).toBe(before);
  expect(quizScores(readTotals(v.store).totals)).toMatchObject([{ correct: 4, total: 4 }]);
  expect((await sitOn(9).start('b')).warm_ups).toBeUndefined();
});

test('practice has no warm-up', async () => {
  const { sitOn } = await after('1/5');
  expect((await sitOn(4).start('b', '--practice')).warm_ups).toBeUndefined();
});

test("a warm-up does not spoil the prerequisite's own test", async () => {
  const { sitOn } = await after('1/5', { ...SOUND, next_review: TODAY });
  const q = sitOn(4);
  expect((await q.whole(['b'], '+++++')).asked.map(nodeAsked).join('')).toBe('abbbb');
  expect((await q.whole(['a', '--count', '4'], '++++')).nodes[0].line).toContain('a pass');
});

test.each([
  ['++', null],
  ['--', 'a'],
])('with warm-ups of %s, the blame is on %s', async (marks, prerequisite) => {
  const { v, on, sitOn } = await after('1/5');
  for (const days of [4, 8]) {
    await sitOn(days).whole(['b'], `${marks}----`);
    await sitOn(days).finish('--yes');
  }
  expect((await v.json(['show', 'b', ...on(9)])).keeps_failing).toMatchObject({ fails: 3, prerequisite });
});
