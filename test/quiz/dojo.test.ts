import { expect, test } from 'vitest';
import { KEY, sit as sitAtTerminal, verdicts } from '../cli/terminal-script.ts';
import { deck, keyOf, NEW, node, type TestVault, TODAY, vault } from '../vault.ts';
import { freshQuestion, sit, vaultOf } from './sit.ts';

const DOJO = ['--style', 'dojo'];
const TOMORROW = '2026-03-11';

function item(id: string, more = {}) {
  const options = [`key-${id}`, 'another'];
  return { id, node: 'a', type: 'choice', question: `Question ${id}`, options, answer: `key-${id}`, ...more };
}

function withBank(items: object[], cards = '') {
  return vault({ 'kb/a.md': node('a', {}, cards), 'problems/bank/b.json': JSON.stringify(items) });
}

/** Earlier answers, dealt over so many other nodes: the misses (5 XP each, all slips), then the hits (15 XP each). */
function earn(v: TestVault, { hits, misses = 0, nodes }: { hits: number; misses?: number; nodes: number }) {
  const lines = Array.from({ length: misses + hits }, (_, i) => {
    const stamp = { v: 1, type: 'verdict', id: `e${i}`, at: '2026-03-01T10:00:00.000Z', day: '2026-03-01' };
    const about = { quiz: 'old', item: i, question: `q${i}`, node: `n${i % nodes}`, fingerprint: `f${i}` };
    const verdict = i < misses ? 'slip' : 'correct';
    return `${JSON.stringify({ ...stamp, ...about, style: 'standard', attempt: 1, verdict, by: 'rule' })}\n`;
  });
  v.write('log/evidence/old.jsonl', lines.join(''));
  return v;
}

async function round(v: TestVault, right: boolean) {
  const q = sit(v);
  const started = await q.start(...DOJO);
  const asked = await q.next();
  const marked = right ? await q.answer(keyOf(asked.prompt)) : await q.step('skip');
  return { started, asked, marked, said: marked.remarks.join('\n'), finished: await q.finish() };
}

test('a quiz is one question, start reports the round, and no node is scored', async () => {
  const { started, finished } = await round(withBank([item('one')]), true);
  const reported = { mode: 'static', concept: 'a', belt: 'white', quiz_format: 'multiple_choice', total: 1 };
  expect(started).toMatchObject({ ...reported, reason: expect.stringContaining('About a') });
  expect(finished).toMatchObject({ proposal: null, nodes: [{ result: null }] });
});

test('it never asks about a new node', async () => {
  const q = sit(vaultOf({ a: 3 }, NEW));
  expect((await q.refuses('start', '--no-fresh', ...DOJO)).message).toContain('Study a topic first');
  expect((await q.refuses('start', 'a', ...DOJO)).message).toContain('new topic');
  expect(await q.startFresh(...DOJO)).toMatchObject({ mode: 'dynamic', concept: null });
});

test('a mistake comes back as a review round once it is a day old, as it is when there is no agent', async () => {
  const v = vaultOf({ a: 3 });
  const missed = await round(v, false);
  expect(missed.said).toContain('will come back');
  expect((await round(v, true)).started.mode).toBe('static');
  v.setDay(TOMORROW);
  const { started, asked, said } = await round(v, true);
  expect(started).toMatchObject({ mode: 'spaced_repetition', notes: [expect.stringContaining('Second chance')] });
  expect(asked.prompt).toBe(missed.asked.prompt);
  expect(said).toContain('closes the mistake');
});

test('an agent rephrases a missed card without its key, and a right answer closes the mistake', async () => {
  const v = vaultOf({ a: 1 });
  const q = sit(v);
  await round(v, false);
  v.setDay(TOMORROW);
  const started = await q.startFresh(...DOJO);
  expect(started.slots[0].brief).toContain('Question a-1');
  expect(JSON.stringify(started)).not.toContain('key-a-1');
  await q.fill(started);
  await q.play('+');
  expect((await v.json(['progress'])).open_mistakes).toEqual([]);
});

test('a missed bank item is not rephrased', async () => {
  const v = withBank([item('one')]);
  await round(v, false);
  v.setDay(TOMORROW);
  expect(await sit(v).startFresh(...DOJO)).toMatchObject({ mode: 'spaced_repetition', slots: [] });
});

test('a stored question is at or below the belt, and one without a belt is white', async () => {
  const v = withBank([item('hard', { belt: 'yellow' })], deck('a', 1));
  expect((await round(v, true)).asked.prompt).toBe('Question a-1');
  expect((await round(v, true)).asked.prompt).toBe('Question a-1');
  expect((await round(earn(v, { hits: 40, nodes: 3 }), true)).asked.prompt).toBe('Question hard');
});

test('the latest studied node comes first, and among equals the least quizzed', async () => {
  const studied = (id: string, last_studied: string) => node(id, { last_studied }, deck(id, 2));
  const v = vault({
    'kb/a.md': studied('a', '2026-03-01'),
    'kb/b.md': studied('b', TODAY),
    'kb/c.md': studied('c', TODAY),
  });
  let order = '';
  for (let i = 0; i < 5; i += 1) order += (await round(v, true)).started.concept;
  expect(order).toBe('bcbca');
});

test('with nothing unseen the round is a slot, whose true format and own hint are reported', async () => {
  const q = sit(vaultOf({ a: '' }));
  expect(await q.startFresh(...DOJO)).toMatchObject({ mode: 'dynamic', concept: 'a', quiz_format: 'multiple_choice' });
  await q.add({ ...freshQuestion(1), hint: 'Think of\na queue.' });
  expect(await q.next()).toMatchObject({ quiz_format: 'free_response', hint: 'Think of a queue.' });
});

test('white belts get multiple choice, and another format only when there is none', async () => {
  const v = withBank([item('one')], deck('a', 5));
  expect((await round(v, true)).started.quiz_format).toBe('multiple_choice');
  expect((await round(v, true)).started.quiz_format).toBe('free_response');
});

test('from orange, every fifth question is a prediction and otherwise every third is free', async () => {
  const predictions = ['p1', 'p2'].map((id) => item(id, { type: 'code_prediction', options: undefined }));
  const v = withBank([...[...'abcdef'].map((id) => item(id)), ...predictions], deck('a', 3));
  earn(v, { hits: 100, nodes: 6 });
  let formats = '';
  for (let i = 0; i < 6; i += 1) formats += (await round(v, true)).started.quiz_format[0];
  expect(formats).toBe('mmfmcf');
});

test('a one-line hint comes with every question, and does not count as requested', async () => {
  const v = withBank([item('one', { hint: 'Count them.' })], deck('a', 1));
  expect((await round(v, true)).asked.hint).toBe('Count them.');
  const { asked, finished } = await round(v, true);
  expect(asked.hint).toMatch(/^Think of one small example.*$/);
  expect(finished.score).toEqual({ correct: 1, total: 1 });
});

test('the XP shown is what progress then says, after a corrected grade and on a second try that day', async () => {
  const v = vaultOf({ a: 1 });
  const q = sit(v);
  await q.start(...DOJO);
  await q.next();
  await q.answer('in my words');
  expect(await q.step('grade', 'incorrect', '--by', 'learner')).toMatchObject({ xp: 5, analogy: true });
  const { remarks } = await q.step('grade', 'correct', '--by', 'learner');
  expect(remarks).toEqual(['+15 XP. 15 XP of 500 XP for the yellow belt. Answer streak: 1.']);
  await q.finish();
  expect((await round(v, false)).said).toMatch(/No XP this time.* 15 XP of 500 XP.*streak: 1/);
  expect(await v.json(['progress'])).toMatchObject({ xp: 15, answer_streak: 1 });
});

test('a miss above yellow gets no analogy', async () => {
  expect((await round(earn(vaultOf({ a: 1 }), { hits: 100, nodes: 6 }), false)).marked.analogy).toBe(false);
});

test('enough XP without the gates says what is missing', async () => {
  const { said } = await round(earn(vaultOf({ a: 1 }), { hits: 29, misses: 30, nodes: 2 }), true);
  expect(said).toMatch(/1 more concept mastered[\s\S]*60% accuracy, and yours is 50%/);
});

test('a promotion is celebrated, with the XP that progress then says', async () => {
  const v = earn(vaultOf({ a: 1 }), { hits: 33, nodes: 3 });
  const { marked, said } = await round(v, true);
  expect(marked).toMatchObject({ promoted: 'yellow', xp: 610 });
  expect(said).toMatch(/Promotion.*yellow belt[\s\S]*610 XP of 1,500 XP/);
  expect(await v.json(['progress'])).toMatchObject({ belt: 'yellow', xp: 610 });
});

test('gamification: false hides XP and belts', async () => {
  const v = vaultOf({ a: 1 });
  v.write('lstack.yaml', `${v.read('lstack.yaml')}gamification: false\n`);
  const { started, marked, said } = await round(v, true);
  expect([started.belt, marked.xp]).toEqual([null, undefined]);
  expect(`${started.notes} ${said}`).not.toMatch(/XP|belt/);
});

test('in the terminal one key brings another round, also after a resumed one', async () => {
  const v = vaultOf({ a: 3 });
  await sitAtTerminal(v, { style: 'dojo' }, KEY, 'Enter');
  const { screen, code } = await sitAtTerminal(v, {}, KEY, 'Enter', KEY, 's');
  expect(code).toBe(0);
  expect(screen).toMatch(/another round[\s\S]*45 XP of 500/);
  expect(verdicts(v)).toHaveLength(3);
});

test('the brief for a fresh question names the belt with an article that fits every colour', async () => {
  const started = await sit(vault({ 'kb/a.md': node('a', {}, '') })).startFresh(...DOJO);
  expect(started.slots[0].brief).toContain('for the white belt');
});
