import fs from 'node:fs';
import { expect, it } from 'vitest';
import { deck, NEW, node, TODAY, vault } from '../vault.ts';

const course = (a = {}) =>
  vault({ 'kb/a.md': node('a', { ...NEW, ...a }, deck('a', 6)), 'kb/b.md': node('b', { ...NEW, prereqs: ['a'] }) });
const json = (v, ...words) => v.json(words);
const ready = async (v) => (await json(v, 'due')).frontier.map(({ id }) => id);
const record = (v, result) => v.ok(['record', 'a', '--result', result, '--yes']);
const placeA = (v) => v.ok(['set', 'a', 'placed=true', '--yes']);

it('set places a topic today, and every list shows it as assumed', async () => {
  const v = course();
  await placeA(v);
  expect(v.read('kb/a.md')).toContain(`placed: ${TODAY}\n`);
  expect(await ready(v)).toEqual(['b']);
  const [{ on }] = (await json(v, 'due')).coming;
  expect(await json(v, 'show', 'a')).toMatchObject({ status: 'new', assumed: true, next_review: on });
  for (const words of [['due'], ['list'], ['show', 'a']]) expect((await v.run(words)).stdout).toContain('assumed');
  for (const view of ['today', 'index', 'graph']) expect(v.read(`kb/${view}.md`)).toMatch(/[:|—] ?assumed/);
});

it.each([[['undo', '--yes']], [['set', 'a', 'placed=false', '--yes']]])('%j takes a placing back', async (words) => {
  const v = course();
  const before = v.read('kb/a.md');
  await placeA(v);
  await v.ok(words);
  expect(v.read('kb/a.md')).toBe(before);
});

it.each(['placed=soon', 'placed=2031-01-01'])('set refuses %s', async (assignment) => {
  expect((await course().run(['set', 'a', assignment, '--yes'])).stderr).toContain('Cannot set placed');
});

it('a typed `true` places a topic, and a fail removes it', async () => {
  const v = course({ placed: true });
  expect(await json(v, 'due')).toMatchObject({ never_tested: [{ id: 'a', assumed: true }], frontier: [{ id: 'b' }] });
  await record(v, '0/3');
  expect(v.read('kb/a.md')).not.toContain('placed');
  expect(await ready(v)).toEqual([]);
});

it("a learner's own `placed` or `place` leaves the topic readable and unplaced", async () => {
  const v = course({ placed: 'second', place: 'Rome' });
  expect(await ready(v)).toEqual(['a']);
  expect((await v.run(['lint'])).stdout).not.toContain('did you mean');
});

it('the cards of a placed topic join the review only when its placing ends', async () => {
  const v = course({ placed: TODAY });
  await record(v, '3/3');
  expect((await json(v, 'due')).cards.new).toBe(0);
  await v.ok(['set', 'a', 'placed=', '--yes']);
  expect((await json(v, 'due')).cards.new).toBe(6);
});

it.each([
  ['3/3', { placed: TODAY, passes_in_a_row: 2, next_review: '2026-04-17' }],
  ['0/3', { placed: null, passes_in_a_row: 1 }],
])("lint --fix replays another device's %s of a placed topic", async (result, expected) => {
  const [other, v] = [course({ placed: TODAY }), course({ placed: TODAY })];
  other.setDay('2026-03-11');
  await record(other, result);
  v.setDay('2026-03-13');
  await record(v, '3/3');
  fs.cpSync(other.path('log/evidence'), v.path('log/evidence'), { recursive: true });
  await v.ok(['lint', '--fix', '--yes']);
  expect(await json(v, 'show', 'a')).toMatchObject(expected);
  expect((await json(v, 'due')).repairs).toEqual([]);
});
