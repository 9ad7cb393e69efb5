import { expect, test } from 'vitest';
import { unitVault } from '../quiz/unit-vault.ts';
import { sit } from './terminal-script.ts';

test.each([
  ['g', 'gap'],
  ['b', 'misconception'],
])('after a miss in a unit quiz, %s marks it as a %s and goes on', async (key, cause) => {
  const { v } = unitVault();
  const { screen } = await sit(v, { style: 'unit', node: 'u' }, '7', 'something else', 'n', key);
  expect(v.evidence().findLast(({ type }) => type === 'verdict')).toMatchObject({ verdict: 'incorrect', cause });
  expect(screen).toContain('Question 2 of');
});
