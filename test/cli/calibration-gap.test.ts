import { expect, test } from 'vitest';
import { deck, keyOf, node, vault } from '../vault.ts';
import { site } from '../web/site.ts';

const GUESSES = ['wrong 1', 'wrong 1', 'wrong 1', 'right 4'];

/** Quizzes `a` with answers such as "wrong 1", and moves on to the day on which it is due again. */
async function tested(answers: string[], finish: string[] = []) {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 4)), 'kb/b.md': node('b') });
  await v.ok(['proctor', 'start', 'a', '--no-fresh', '--count', '4']);
  for (const [how, confidence] of answers.map((answer) => answer.split(' '))) {
    const { prompt } = await v.json(['proctor', 'next']);
    const text = how === 'right' ? keyOf(prompt) : 'something else';
    const step = how === 'skip' ? ['skip'] : ['answer', text, '--confidence', confidence];
    if ((await v.json(['proctor', ...step])).phase === 'judging') await v.ok(['proctor', 'grade', 'incorrect']);
  }
  await v.ok(['proctor', 'finish', '--yes', ...finish]);
  v.setDay('2026-03-11');
  return v;
}

/** Whether each place that can warn does. */
async function warnings(v, id = 'a') {
  await v.ok(['build']);
  const { due } = await v.json(['due']);
  return new Set([
    due[0].id === id,
    due.find((entry) => entry.id === id).gap,
    (await v.json(['show', id])).gap,
    ...[await v.ok(['due']), v.read('kb/today.md'), v.read('kb/index.md')].map((text) => text.includes('⚠')),
    (await v.ok(['lint'])).includes('calibration gap'),
    ...[await site(v).text('/'), await site(v).text(`/node/${id}`)].map((page) => page.includes('felt sure')),
  ]);
}

test('wrong guesses and a certain right answer are no gap, also after a rename', async () => {
  const v = await tested(GUESSES);
  expect(await v.json(['show', 'a'])).toMatchObject({ confidence: 4, last_result: '1/4' });
  expect(await warnings(v)).toEqual(new Set([false]));
  await v.ok(['move', 'a', '--to', 'c', '--yes']);
  expect(await warnings(v, 'c')).toEqual(new Set([false]));
});

test('a skip is no confident miss', async () => {
  expect(await warnings(await tested(['skip', 'skip', 'right 4', 'right 4']))).toEqual(new Set([false]));
});

test('a confident miss is a gap, and is named as one', async () => {
  const v = await tested(['wrong 3', 'wrong 1', 'wrong 1', 'right 4']);
  expect(await warnings(v)).toEqual(new Set([true]));
  expect(await v.ok(['due'])).toContain('last result 1/4, with 1 miss that you felt sure of');
});

test('a confidence for the whole node is a gap', async () => {
  expect(await warnings(await tested(GUESSES, ['--confidence', 'a=4']))).toEqual(new Set([true]));
});

test('the last test that stands decides', async () => {
  const v = await tested(GUESSES);
  await v.ok(['record', 'a', '--result', '1/4', '--confidence', '4', '--yes']);
  expect((await v.json(['show', 'a'])).gap).toBe(true);
  await v.ok(['undo']);
  expect((await v.json(['show', 'a'])).gap).toBe(false);
  v.write('kb/a.md', v.read('kb/a.md').replace('1/4', '0/4'));
  expect((await v.json(['show', 'a'])).gap).toBe(true);
});
