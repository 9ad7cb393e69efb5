import { expect, test } from 'vitest';
import { deck, node, vault } from '../vault.ts';
import { KEY, sit, verdicts } from './terminal-script.ts';

const TRUTH = 'True or false: a heap is sorted.::False. Only its root is known.';

/** An open quiz whose file says how it is run, as that of any style does. Each question has a hint. */
async function openQuiz(conduct: object, cards: string) {
  const v = vault({ 'kb/a.md': node('a', { status: 'reviewing', passes_in_a_row: 1 }, cards) });
  const { quiz } = await v.json(['proctor', 'start', 'a', '--no-fresh', '--seed', '1']);
  const [started] = v.evidence();
  Object.assign(started.conduct, { confidence: 'none', ...conduct });
  for (const { question } of started.items) question.hint = 'Think of siblings.';
  v.write(`log/evidence/${quiz}.jsonl`, `${JSON.stringify(started)}\n`);
  return v;
}

test('a prediction is a count, and is asked for again when it is none', async () => {
  const v = await openQuiz({ prediction: true }, deck('a', 4));
  await sit(v, {}, 'lots', '3');
  expect(v.evidence().find(({ type }) => type === 'predicted').prediction).toBe(0.75);
});

test('declining to predict brings sure or not sure', async () => {
  const v = await openQuiz({ prediction: true }, deck('a', 2));
  await sit(v, {}, '', KEY, 'n');
  expect(v.evidence().at(-1)).toMatchObject({ verdict: 'correct', confidence: 'unsure' });
});

test('a bare true or false is followed by the question why', async () => {
  const v = await openQuiz({ reason_for_true_false: true }, TRUTH);
  await sit(v, {}, 'false', '', 'siblings have no order');
  expect(v.evidence().find(({ type }) => type === 'reasoned').text).toBe('siblings have no order');
});

test('a miss on a proven node is probed before its key is shown', async () => {
  const v = await openQuiz({ probe: true }, TRUTH);
  expect((await sit(v, {}, 'true')).screen).not.toContain('Only its root');
  expect((await sit(v, {}, 'y', 'heap as list')).screen).toContain('Only its root');
  expect(verdicts(v)).toEqual(['slip by learner']);
});

test('a self-graded answer can be called a misreading', async () => {
  const v = await openQuiz({ probe: true }, deck('a', 1));
  await sit(v, {}, 'other', 'm', 'min as max');
  expect(verdicts(v)).toEqual(['slip by learner']);
});

test('a question that stays open hides its key, and the second miss offers a hint', async () => {
  const v = await openQuiz({ retry: true }, TRUTH);
  const { screen } = await sit(v, {}, 'true', 'true', ':hint', ':skip');
  const [open, archived] = screen.split('Hint: Think of siblings.');
  expect(open).toContain(':hint hint   :skip skip and archive');
  expect(open).not.toContain('Answer:');
  expect(archived).toContain('Answer: False');
});

test('a hint that was asked for costs the point, and one that came with the question does not', async () => {
  const asked = await sit(await openQuiz({}, TRUTH), {}, ':hint', 'false', 'Enter');
  expect(asked.screen).toMatch(/Think of siblings[\s\S]*0 of 1/);
  const given = await sit(await openQuiz({ show_hint: true }, TRUTH), {}, ':hint', 'false', 'Enter');
  expect(given.screen).toMatch(/Think of siblings[\s\S]*1 of 1/);
});
