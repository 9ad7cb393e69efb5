import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { STATUSES } from '../../src/core/model/node.ts';
import { deck, keyOf, type TestVault, TODAY } from '../vault.ts';
import { sit, vaultOf } from './sit.ts';

const shown = (v: TestVault) => v.json(['show', 'a']);

describe('stopping early', () => {
  it('at a hard question keeps good answers as evidence, and says so beforehand', async () => {
    const v = vaultOf({ a: 20 }, { status: 'mastered', passes_in_a_row: 4 });
    const q = sit(v);
    await q.start('a', '--count', '10');
    await q.play('++');
    await q.next();
    expect((await q.step('status')).if_stopped).toMatch(/counts as a miss\. Too much is left for a pass/);
    expect(await q.finish()).toMatchObject({
      proposal: null,
      score: { correct: 2, total: 3 },
      nodes: [{ result: null, line: expect.stringContaining('too many of its questions were left out') }],
    });
  });

  it.each([
    ['++++', false, '4/4'],
    ['++++', true, '4/5'],
    ['+++', false, null],
    ['+++-', true, '3/5'],
    ['+--', false, '1/3'],
  ])('after %s of five (next one shown: %s) gives %s', async (marks, looksAtNext, result) => {
    const q = sit(vaultOf({ a: 5 }));
    await q.start('a');
    await q.play(marks);
    if (looksAtNext) await q.next();
    expect((await q.finish()).nodes[0].result).toBe(result);
  });
});

it.each([
  [1, '4/4'],
  [3, null],
  [4, null],
])('voiding %i of five questions that nothing replaces gives %s', async (voided, result) => {
  const q = sit(vaultOf({ a: 5 }));
  await q.start('a');
  await q.play('+'.repeat(5 - voided));
  for (let left = voided; left > 0; left -= 1) for (const step of ['next', 'void']) await q.step(step);
  expect((await q.finish()).nodes[0].result).toBe(result);
});

describe('the delay is checked again at the write', () => {
  it('so that a quiz and a record on one day are one pass', async () => {
    const v = vaultOf({ a: 5 });
    const q = sit(v);
    await q.start('a');
    await q.play('+');
    await v.ok(['record', 'a', '--result', '5/5', '--yes']);
    await q.play('++++');
    expect((await q.finish('--yes')).preview).toContain('because you were tested on it today');
    expect((await shown(v)).passes_in_a_row).toBe(1);
  });

  it.each([
    [['show', 'a'], 'you saw its answers today'],
    [['study', 'a', '--yes'], 'you studied it today'],
  ])('for %j during the quiz, but not after its last answer', async (command, why) => {
    const statuses = [];
    for (const before of [2, 5]) {
      const v = vaultOf({ a: 5 });
      const q = sit(v);
      await q.start('a');
      await q.play('+'.repeat(before));
      await v.ok(command);
      await q.play('+'.repeat(5 - before));
      expect((await q.finish('--yes')).preview.includes(why)).toBe(before < 5);
      statuses.push((await shown(v)).status);
    }
    expect(statuses).toEqual(['learning', 'reviewing']);
  });
});

it.each([
  [1, 'learning'],
  [2, 'learning'],
  [4, 'reviewing'],
])('after one miss and an abandoned quiz, a retake of %i cards leaves the node %s', async (cards, status) => {
  const v = vaultOf({ a: cards });
  const q = sit(v);
  await q.start('a');
  await q.play('-');
  await q.step('abandon');
  await q.start('a');
  await q.play('+'.repeat(cards));
  await q.finish('--yes');
  expect((await shown(v)).status).toBe(status);
});

const STEPS = ['look', 'start', 'drill', 'flash', 'skip', 'void', 'stop', 'abandon', 'record', 'apply', 'undo'];
const step = fc.oneof(
  { arbitrary: fc.constant('answer'), weight: 10 },
  { arbitrary: fc.constantFrom('start', 'stop', 'apply'), weight: 6 },
  { arbitrary: fc.constantFrom(...STEPS), weight: 9 },
  { arbitrary: fc.constant('next day'), weight: 1 },
);

/** In each, every key is named `key-…`, and the prompt or the rest of the sentence says which is wanted. */
const DECKS = [deck('a', 1), deck('a', 2), deck('a', 3), deck('a', 6), 'Gaps ==key-g-1== ==key-g-2== ==key-g-3==.'];

function wantedBy(prompt: string) {
  if (!prompt.startsWith('Gaps')) return keyOf(prompt);
  return `key-g-${prompt.split(' ').findIndex((word) => word.startsWith('[...]'))}`;
}

it('never raises the status of a learner who knows only what they were shown that day', async () => {
  const steps = fc.array(step, { minLength: 20, maxLength: 40 });
  const property = fc.asyncProperty(steps, fc.constantFrom(...DECKS), fc.nat(99), async (sequence, cards, seed) => {
    const v = vaultOf({ a: cards });
    const keys = cards.match(/key-[\w-]+/g) ?? [];
    const known = new Set<string>();
    let today = TODAY;
    const run = async (...args: string[]) => {
      const { stdout } = await v.run(args);
      for (const key of stdout.match(/key-[a-z]+-\d+/g) ?? []) known.add(key);
      return stdout;
    };
    const proctor = async (...args: string[]) => JSON.parse(await run('--json', 'proctor', ...args));
    const start = (...args: string[]) => proctor('start', ...args, '--no-fresh', '--replace', '--seed', `${seed}`);
    const moves: Record<string, () => Promise<unknown>> = {
      look: () => run('show', 'a'),
      start: () => start('a', ...(seed % 3 === 0 ? ['--count', '2'] : [])),
      drill: () => start('--style', 'drill'),
      flash: () => start('a', '--style', 'flash'),
      async answer() {
        const { prompt = '' } = await proctor('next');
        const text = known.has(wantedBy(prompt)) ? wantedBy(prompt) : 'no clue at all';
        const { phase } = await proctor('answer', text, '--confidence', '3');
        if (phase === 'judging') await proctor('grade', text === wantedBy(prompt) ? 'correct' : 'incorrect');
      },
      skip: () => proctor('next').then(() => proctor('skip')),
      void: () => proctor('void', '--reason', 'unfair'),
      stop: () => proctor('finish'),
      abandon: () => proctor('abandon'),
      record: () => run('record', 'a', '--result', `${keys.filter((key) => known.has(key)).length}/${keys.length}`),
      async apply() {
        await proctor('finish', ...(seed % 2 === 0 ? ['--yes'] : []));
        await run('apply');
      },
      undo: () => run('undo'),
      async 'next day'() {
        today = addDays(today, 1);
        v.setDay(today);
        known.clear();
      },
    };
    for (const name of sequence) {
      await moves[name]();
      const status = /^status: (\w+)/m.exec(v.read('kb/a.md'))?.[1];
      expect(STATUSES.indexOf(status), `after ${name}`).toBeLessThanOrEqual(STATUSES.indexOf('learning'));
    }
  });
  await fc.assert(property, { numRuns: 40 });
});

it('the warning before stopping says that a topic would fail', async () => {
  const q = sit(vaultOf({ a: 2 }));
  await q.start('a');
  await q.play('+');
  await q.next();
  expect((await q.step('status')).if_stopped).toContain('One topic would be scored as a fail.');
});
