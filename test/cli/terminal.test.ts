import fs from 'node:fs';
import { expect, test } from 'vitest';
import { deck, node, vault } from '../vault.ts';
import { KEY, RIGHT, sit, verdicts, WRONG } from './terminal-script.ts';

const two = () => vault({ 'kb/a.md': node('a', {}, deck('a', 2)), 'kb/b.md': node('b', {}, deck('b', 2)) });

test('a quiz runs through to the written node, and ends with a next step', async () => {
  const v = two();
  const { screen, code } = await sit(v, { node: 'a' }, RIGHT, 'in my words', '4', 'y', 'Enter', 'y');
  expect(code).toBe(0);
  expect(screen).toMatch(/Question 1 of 2[\s\S]*Question 2 of 2[\s\S]*2 of 2 at the first try[\s\S]*lstack drill/);
  expect(v.read('kb/a.md')).toContain('last_result: 2/2');
  expect(verdicts(v)).toEqual(['correct by rule', 'correct by learner']);
});

test('the key stays hidden until the confidence is given, also after Ctrl-C', async () => {
  const v = two();
  const paused = await sit(v, { node: 'a' }, 'my answer');
  expect(paused.code).toBe(130);
  expect(paused.screen).toMatch(/To go on:\n {2}lstack quiz/);
  expect(paused.screen).not.toContain('key-a');
  const { screen } = await sit(v, {}, '2', 'n', 'Enter', RIGHT, 'y');
  expect(screen).toContain('You said: my answer');
  expect(v.read('kb/a.md')).toContain('last_result: 1/2');
});

test('Ctrl-C after every single input still gives the same result', async () => {
  const v = two();
  await sit(v, { node: 'a' });
  for (const input of [...RIGHT, ...WRONG, 'y']) await sit(v, {}, input);
  expect(v.read('kb/a.md')).toContain('last_result: 1/2');
});

test('a mis-keyed grade is corrected before the next question', async () => {
  const v = two();
  await sit(v, { node: 'a' }, 'mine', '3', 'n', 'c', 'y', 'Enter', RIGHT, 'y');
  expect(v.read('kb/a.md')).toContain('last_result: 2/2');
});

test('a drill names no node before an answer, and writes only the nodes that get a yes', async () => {
  const v = two();
  expect((await sit(v, { style: 'drill' })).screen).not.toContain('About');
  await sit(v, { style: 'drill' }, RIGHT, RIGHT, RIGHT, RIGHT, 'n', 'y');
  expect(v.read('kb/a.md')).toContain('last_result: 1/4');
  expect(v.read('kb/b.md')).toContain('last_result: 2/2');
  expect((await v.json(['due'])).unapplied).toEqual([]);
});

test('one undo takes back every node of a quiz', async () => {
  const v = two();
  const read = () => [v.read('kb/a.md'), v.read('kb/b.md')];
  const before = read();
  await sit(v, { style: 'drill' }, RIGHT, RIGHT, RIGHT, RIGHT, 'y', 'y');
  for (const text of read()) expect(text).toContain('last_result: 2/2');
  await v.ok(['undo']);
  expect(read()).toEqual(before);
});

test('a quiz left at its preview is offered again before the next one begins', async () => {
  const v = two();
  await sit(v, { node: 'a' }, RIGHT, RIGHT);
  const { screen } = await sit(v, { node: 'b' }, 'y');
  expect(screen).toMatch(/not in your notes yet[\s\S]*Question b-/);
  expect(v.read('kb/a.md')).toContain('last_result: 2/2');
});

test('a result whose evidence was deleted does not block the next quiz', async () => {
  const v = two();
  await sit(v, { node: 'a' }, RIGHT, RIGHT);
  fs.rmSync(v.path('log/evidence'), { recursive: true });
  expect((await sit(v, { node: 'b' }, 'y')).screen).toContain('Question b-');
  expect((await v.json(['due'])).unapplied).toEqual([]);
});

test('naming another node asks what to do with the open quiz', async () => {
  const v = two();
  await sit(v, { node: 'a' }, RIGHT);
  expect((await sit(v, { node: 'About a' })).screen).toContain('Question 2 of 2');
  expect((await sit(v, { node: 'b' }, 'g')).screen).toContain('Question a-');
  expect((await sit(v, { node: 'b' }, 'r')).screen).toContain('Question b-');
});

test('with no node named it offers what is due, or any node by name', async () => {
  expect((await sit(two(), {}, 'b')).screen).toContain('Question b-');
  expect((await sit(two(), {}, '', 'nowhere', 'a')).screen).toContain('Question a-');
});

test('commands skip, drop a faulty question and stop, and a mistyped one is no answer', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 6)) });
  const script = [
    ':hint',
    ':skpi',
    'n',
    "I don't know",
    'Enter',
    ':faulty',
    'a typo',
    ...RIGHT,
    ':stop',
    'n',
    ':stop',
    'y',
    'y',
  ];
  const { screen } = await sit(v, { node: 'a' }, script);
  expect(screen).toContain('If you stop now, the question in front of you counts as a miss.');
  expect(v.read('kb/a.md')).toContain('last_result: 1/3');
  expect(v.evidence().filter(({ type }) => type === 'hinted')).toEqual([]);
  expect(v.evidence().find(({ type }) => type === 'voided')).toMatchObject({ faulty: expect.any(String) });
});

test('an answer of several lines keeps its indentation and blank lines', async () => {
  const v = two();
  await sit(v, { node: 'a' }, ':lines', 'def f():', '', '    pass', ':end');
  expect(v.evidence().find(({ type }) => type === 'answered').text).toBe('def f():\n\n    pass');
});

test('an answer is not put to a question that another door has opened meanwhile', async () => {
  const v = two();
  const late = async () => {
    await v.ok(['proctor', 'skip']);
    await v.ok(['proctor', 'next']);
    return 'too late';
  };
  expect((await sit(v, { node: 'a' }, late)).screen).toContain('not recorded');
  expect(JSON.stringify(v.evidence())).not.toContain('too late');
});

test('practice asks for no confidence and writes no node', async () => {
  const v = two();
  const before = v.read('kb/a.md');
  expect((await sit(v, { node: 'a', practice: true }, KEY, 'Enter', KEY, 'Enter')).code).toBe(0);
  expect(v.read('kb/a.md')).toBe(before);
});

test('a quiz that waits for an agent can be replaced', async () => {
  const v = two();
  await v.ok(['proctor', 'start', 'a']);
  expect((await sit(v, { node: 'a' }, 'r')).screen).toMatch(/An agent began[\s\S]*Question 1 of 2/);
});

test('a quiz from an earlier day is scored as it stands', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 4)) });
  await sit(v, { node: 'a' }, RIGHT, RIGHT, RIGHT);
  v.setDay('2026-03-12');
  expect((await sit(v, {}, 'y')).screen).toContain('from an earlier day');
  expect(v.read('kb/a.md')).toContain('last_result: 3/4');
});

test('a bilingual quiz gives sentences a line each, and keys one label', async () => {
  const v = two();
  v.write('lstack.yaml', `${v.read('lstack.yaml')}language: bilingual\n`);
  const { screen } = await sit(v, { node: 'a' }, 'mine');
  expect(screen).toContain('你有多大把握？\n> EN: How sure are you?\n[1] 猜的 / a guess');
});

test('off a terminal, or with --json, it exits 2 and points to the proctor', async () => {
  const v = two();
  expect(await v.run(['quiz', 'a'])).toMatchObject({ code: 2, stderr: expect.stringContaining('lstack proctor') });
  expect((await v.refuses(['drill'], { interactive: true })).exit).toBe(2);
  expect(v.evidence()).toEqual([]);
});
