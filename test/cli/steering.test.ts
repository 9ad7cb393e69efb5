import { expect, test } from 'vitest';
import { sit } from '../quiz/sit.ts';
import { deck, NEW, node, vault } from '../vault.ts';
import { site } from '../web/site.ts';

const LATE = { next_review: '2026-03-08' };
const idsOf = (list) => list.map(({ id }) => id);
const branch = () =>
  vault({
    'kb/top.md': node('top', LATE, deck('top', 4)),
    'kb/top/left.md': node('left', LATE, deck('left', 4)),
    'kb/top/right.md': node('right', NEW),
    'kb/other.md': node('other', {}, deck('other', 4)),
  });
const pausedIn = async (v) => idsOf((await v.json(['due'])).paused);

test('a pause is previewed, covers the branch wherever it is shown, and resuming restores the file', async () => {
  const v = branch();
  const before = v.read('kb/top.md');
  const { proposal, preview } = await v.json(['pause', 'top']);
  expect(preview).toContain('takes 3 topics out of the queue');
  expect(await pausedIn(v)).toEqual([]);
  await v.ok(['apply', proposal]);
  expect(await v.json(['due'])).toMatchObject({ due: [{ id: 'other' }], frontier: [], totals: { paused: 3 } });
  expect(await v.ok(['show', 'left'])).toContain('with top');
  expect(await v.ok(['lint'])).not.toContain('overdue');
  expect(v.read('kb/today.md')).toContain('## Paused (3)');
  expect(v.read('kb/index.md')).toContain('2026-03-08 (paused)');
  for (const page of ['/', '/graph', '/node/left']) expect(await site(v).text(page)).toMatch(/paused/i);
  expect((await v.json(['pause', 'left'])).preview).toContain('paused already, with top');
  await v.ok(['resume', 'top', '--yes']);
  expect(v.read('kb/top.md')).toBe(before);
});

test('one node can be resumed within a paused branch, or paused alone', async () => {
  const v = branch();
  const steps = [
    [
      ['pause', 'top'],
      ['top', 'left', 'right'],
    ],
    [
      ['resume', 'left'],
      ['top', 'right'],
    ],
    [
      ['pause', 'top'],
      ['top', 'left', 'right'],
    ],
    [
      ['resume', 'top', '--alone'],
      ['left', 'right'],
    ],
    [['resume', 'top'], []],
    [['pause', 'top', '--alone'], ['top']],
  ];
  for (const [args, paused] of steps) {
    await v.ok([...args, '--yes']);
    expect(await pausedIn(v)).toEqual(paused);
  }
});

test.each(['drill', 'flash', 'dojo', 'unit'])('a %s quiz with no node leaves paused nodes out', async (style) => {
  const v = branch();
  await v.ok(['pause', 'top', '--yes']);
  await sit(v).start('--style', style);
  const { items } = v.evidence().find(({ type }) => type === 'started');
  expect(new Set(items.map(({ question }) => question.node))).toEqual(new Set(['other']));
});

test('a paused node can be quizzed by name', async () => {
  const v = branch();
  await v.ok(['pause', 'top', '--yes']);
  expect((await sit(v).start('left')).total).toBeGreaterThan(0);
});

test('the third fail flags a node, with its weakest prerequisite or a split, and a pass clears it', async () => {
  const v = vault({
    'kb/hard.md': node('hard', { prereqs: ['firm', 'shaky'] }),
    'kb/big.md': node('big'),
    'kb/firm.md': node('firm', { status: 'reviewing', last_result: '4/4' }),
    'kb/shaky.md': node('shaky'),
  });
  const flags = async () => (await v.json(['due'])).due.flatMap(({ keeps_failing }) => keeps_failing ?? []);
  for (const date of [10, 11, 12]) {
    expect(await flags()).toEqual([]);
    for (const id of ['hard', 'big']) await v.ok(['record', id, '--result', '1/4', '--yes']);
    v.setDay(`2026-03-${date + 1}`);
  }
  expect(await flags()).toEqual([null, 'shaky'].map((prerequisite) => ({ fails: 3, tests: 3, prerequisite })));
  await v.ok(['build']);
  for (const text of [await v.ok(['due']), await v.ok(['show', 'hard']), v.read('kb/today.md')]) {
    expect(text).toContain('go back to shaky first');
  }
  expect(await site(v).text('/')).toContain('go back to About shaky first');
  expect(await v.ok(['show', 'big'])).toContain('splitting');
  await v.ok(['record', 'hard', '--result', '4/4', '--yes']);
  expect((await v.json(['show', 'hard'])).keeps_failing).toBeNull();
});

test('an exam date is set in its normal form, and brings a node back with its reason', async () => {
  const v = vault({ 'kb/a.md': node('a', { last_tested: '2026-03-01', next_review: '2026-04-05' }) });
  expect((await v.refuses(['set', 'a', 'exam_date=soon'])).message).toContain('a real date');
  expect((await v.refuses(['set', '--settings', 'exam_date=soon'])).message).toContain('a real date');
  await v.ok(['set', '--settings', 'exam_date=11 March 2026', '--yes']);
  expect(v.read('lstack.yaml')).toMatch(/exam_date: "?2026-03-11/);
  expect(await v.ok(['due'])).toContain('final test for the exam on 2026-03-11');
  expect(v.read('kb/a.md')).toContain('next_review: 2026-04-05');
});

test('a value that is no date or switch is a warning, and the node stays in the queue', async () => {
  const v = vault({ 'kb/a.md': node('a', { exam_date: 'June', paused: 'maybe' }) });
  expect(idsOf((await v.json(['due'])).due)).toEqual(['a']);
  expect(await v.ok(['lint'])).toMatch(/exam_date is ignored[\s\S]*paused is ignored/);
});

test('a backlog is cut with a count in today.md, whole in JSON, and cut there by --limit', async () => {
  const v = vault(Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`kb/n${i}.md`, node(`n${i}`, LATE)])));
  await v.ok(['build']);
  expect(v.read('kb/today.md')).toMatch(/leaves 36 topic tests[\s\S]*## Due \(40\)[\s\S]*And 15 more/);
  expect((await v.json(['due'])).due).toHaveLength(40);
  const { due, totals } = await v.json(['due', '--limit', '3']);
  expect([due.length, totals.due]).toEqual([3, 40]);
  expect(await v.ok(['due', '--limit', '3'])).toContain('and 37 more');
  for (const limit of ['0', 'x', '1.5']) expect((await v.refuses(['due', '--limit', limit])).code).toBe('usage');
});

test('a node studied today is not suggested for a quiz, as its test would not count', async () => {
  const v = vault({ 'kb/a.md': '# A\n\n## Cards\nQ::A\n', 'kb/b.md': '# B\n\nText.\n' });
  await v.ok(['study', 'a', '--yes']);
  expect((await v.json(['due'])).first_review).toBeNull();
  expect(await v.ok([])).not.toContain('quiz a');
});

test('bare lstack names an open quiz until it ends', async () => {
  const v = vault({ 'kb/a.md': '# Heaps\n\n## Cards\nQ::A\n' });
  await v.ok(['proctor', 'start', 'a', '--no-fresh']);
  expect(await v.ok([])).toMatch(/lstack quiz +finish your open quiz, Heaps/);
  await v.ok(['proctor', 'abandon']);
  expect(await v.ok([])).not.toContain('open quiz');
});

test('due and show agree that a node keeps failing, however many other files of evidence came since', async () => {
  const v = vault({ 'kb/hard.md': node('hard') });
  for (const date of [10, 11, 12]) {
    await v.ok(['record', 'hard', '--result', '1/4', '--yes']);
    v.setDay(`2026-03-${date + 1}`);
  }
  for (let at = 0; at < 120; at++) v.write(`log/evidence/20260313T000000${String(at).padStart(3, '0')}Z-0.jsonl`, '');
  const failing = { fails: 3, tests: 3, prerequisite: null };
  expect((await v.json(['show', 'hard'])).keeps_failing).toEqual(failing);
  expect((await v.json(['due'])).due[0].keeps_failing).toEqual(failing);
});
