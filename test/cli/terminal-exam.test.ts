import { expect, test } from 'vitest';
import { choice, examOf } from '../quiz/exam-bank.ts';
import { sit, verdicts } from './terminal-script.ts';

const WRONG_OPTION = (screen: string) => /([A-C])\. wrong/.exec(screen)?.[1] ?? '';

test('two misses lead to skip and archive, and feedback ends with the notebook and the source', async () => {
  const { v } = examOf([choice('x')]);
  const { screen } = await sit(v, { style: 'exam' }, WRONG_OPTION, WRONG_OPTION, ':skip', 'Enter');
  expect(verdicts(v)).toEqual(['incorrect by rule', 'incorrect by rule', 'skipped by rule']);
  expect(screen).toMatch(/Hint:.*\nNotebook: progress\/notebook\/.*\nQuestion source:/);
});

test('a learner can fail their own reason for a right verdict', async () => {
  const { v } = examOf([{ id: 'x', type: 'true_false', question: 'Is it?', answer: true }]);
  await sit(v, { style: 'exam' }, 'true', 'it rhymes', 'r');
  expect(verdicts(v)).toEqual(['correct by rule', 'partial by learner']);
});

test.each([
  ['y', []],
  ['n', ['exam']],
])('after an override, %s to keeping it leaves the scope %j', async (key, saved) => {
  const { v, q } = examOf([choice('x')]);
  await q.step('scope', 'exam');
  await sit(v, { style: 'exam', source_type: ['all'] }, ':stop', key);
  expect((await q.step('scope')).saved_scope).toEqual(saved);
});

test.each([
  ['exam', 'teacher', ['y']],
  ['exam', 'ai_generated', ['n', 'another go', 'y']],
  ['flash', 'teacher', ['y']],
])('a self-graded %s answer from the source %s shows its explanation once', async (style, source, keys) => {
  const explanation = 'Light scatters.';
  const { v } = examOf([{ id: 'x', type: 'subjective', question: 'Why?', answer: 'Rayleigh', explanation, source }]);
  v.write('kb/a.md', '# A\n');
  const { screen } = await sit(v, { style }, 'no idea, but the air', keys);
  expect(screen.split(explanation)).toHaveLength(2);
});
