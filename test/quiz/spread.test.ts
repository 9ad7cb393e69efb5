import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openQuiz, turnOf } from '../../src/actions/proctor/play.ts';
import * as steps from '../../src/actions/proctor/steps.ts';
import { addDays } from '../../src/core/model/day.ts';
import { spreadInterval } from '../../src/core/schedule/spread.ts';
import { TURN_WORDS } from '../../src/locales/turn.ts';
import { TODAY } from '../vault.ts';
import { RESTING, reviewer } from './reviewer.ts';
import { vaultOf } from './sit.ts';

function sitting(cards: number) {
  const v = vaultOf({ a: cards }, RESTING);
  return { v, r: reviewer(v) };
}

test.each([
  [2, 0, 2, 2],
  [10, 0, 8, 12],
  [30, 0, 27, 33],
  [100, 0, 93, 107],
  [30, 29, 30, 33],
  [36_500, 0, 34_673, 36_500],
])('%i days, after a wait of %i, become %i to %i', (days, waited, least, most) => {
  expect([spreadInterval(days, 0, waited), spreadInterval(days, 0.99999, waited)]).toEqual([least, most]);
});

test('cards that are learnt together drift apart, alike on two devices and without the caches', async () => {
  const [one, other] = [sitting(20), sitting(20)];
  await one.r.run('easy');
  await other.r.run('easy', { seed: 2 });
  const days = one.r.dueDays();
  expect(new Set(days).size).toBeGreaterThanOrEqual(4);
  expect(other.r.dueDays()).toEqual(days);
  fs.rmSync(one.v.path('.lstack'), { recursive: true });
  expect(one.r.dueDays()).toEqual(days);
});

test.each([
  ['no spread', ''],
  ['a damaged spread', '"spread":"far",'],
])('an answer with %s keeps the plain interval', async (_, written) => {
  const { v, r } = sitting(5);
  await r.run('easy');
  for (const name of fs.readdirSync(v.path('log/evidence'), { recursive: true })) {
    const path = `log/evidence/${name}`;
    if (path.endsWith('.jsonl')) v.write(path, v.read(path).replace(/"spread":[\d.]+,/g, written));
  }
  expect(new Set(r.dueDays())).toEqual(new Set([addDays(TODAY, 8)]));
});

test.each(['again', 'hard', 'good', 'easy'])(
  'the interval shown for %s is the one that the card gets',
  async (rating) => {
    const { r } = sitting(1);
    await r.run('easy');
    r.on(12).start();
    await r.next();
    const { intervals } = await r.reveal();
    r.grade(rating);
    expect(r.dueDays()).toEqual([addDays(TODAY, 12 + intervals[rating])]);
  },
);

test('a hint and a repeat show the intervals that they give', async () => {
  const { v, r } = sitting(1);
  r.start();
  await r.next();
  steps.hint(v.context(), {});
  expect((await r.reveal()).intervals).toEqual({ again: 1, hard: 1, good: 1, easy: 1 });
  r.grade('again');
  await r.next();
  expect((await r.reveal()).intervals).toEqual({ again: 1, hard: 1, good: 1, easy: 1 });
  r.grade('easy');
  expect(r.dueDays()).toEqual([addDays(TODAY, 1)]);
});

test('the buttons and the command line name the intervals', async () => {
  const { v, r } = sitting(1);
  r.start();
  await r.next();
  expect(await v.ok(['proctor', 'reveal'])).toContain('Days until it is due: again 1, hard 1, good 2, easy 7');
  expect(await v.ok(['proctor', 'reveal', '--brief'])).toContain('"easy":7');
  const labels = turnOf(openQuiz(v.context(), {})).prompt.choices.map(({ label }) => label(TURN_WORDS.en));
  expect(labels.slice(0, 4)).toEqual(['again · 1 day', 'good · 2 days', 'hard · 1 day', 'easy · 7 days']);
});
