import { describe, expect, it } from 'vitest';
import { deck, keyOf, NEW, type TestVault } from '../vault.ts';
import { sit, vaultOf } from './sit.ts';

const PROVEN = { status: 'reviewing', passes_in_a_row: 2, last_result: '3/3' };

/** Takes a whole quiz, writes its result, moves on to the node's next review, and gives the prompts. */
async function test(v: TestVault, args: string[], marks = (total: number) => '+'.repeat(total)) {
  const q = sit(v);
  const { total } = await q.start(...args);
  const asked = await q.play(marks(total));
  await q.finish('--yes');
  v.setDay((await v.json(['show', 'a'])).next_review);
  return asked.map(({ prompt }) => prompt);
}

describe.each([
  ['standard', ['a'], 5],
  ['drill', ['--style', 'drill'], 4],
])('a %s test', (_, args, fewest) => {
  it('has asked all of 30 cards by the time the topic is mastered', async () => {
    const v = vaultOf({ a: 30 });
    const prompts = [...(await test(v, args)), ...(await test(v, args)), ...(await test(v, args))];
    expect(new Set(prompts).size).toBe(30);
    expect((await v.json(['show', 'a'])).status).toBe('mastered');
    expect(await test(v, args)).toSatisfy(
      (again: string[]) => again.length === fewest && again.every((prompt) => prompts.slice(0, 10).includes(prompt)),
    );
  });

  it.each([
    [9, {}, 0],
    [20, {}, 7],
    [80, {}, 10],
    [8, PROVEN, 8],
  ])('of %i unseen cards grows as far as mastery needs', async (cards, fields, size) => {
    expect((await sit(vaultOf({ a: cards }, fields)).start(...args)).total).toBe(size || fewest);
  });

  it.each([3, 8])('has the %i questions that --count asks for', async (count) => {
    expect((await sit(vaultOf({ a: 12 })).start(...args, '--count', `${count}`)).total).toBe(count);
  });

  it('asks one open miss, and then what is unseen', async () => {
    const v = vaultOf({ a: 30 });
    const missed = await test(v, args, (total) => '-'.repeat(total));
    const next = await test(v, args);
    expect(next.filter((prompt) => missed.includes(prompt))).toHaveLength(1);
    expect(next).toHaveLength(8);
  });

  it('keeps a fresh question beside the stored ones that cover the topic', async () => {
    const { total, slots } = await sit(vaultOf({ a: 21 })).startFresh(...args);
    expect([total, slots.length]).toEqual([8, 1]);
  });

  it('asks a missed fresh question that was not kept again in other words, which closes the mistake', async () => {
    const v = vaultOf({ a: 6 });
    const q = sit(v);
    await q.fill(await q.startFresh(...args));
    const missed = [];
    for (let question = await q.next(); !question.done; question = await q.next()) {
      if (question.label === null) await q.answer(keyOf(question.prompt));
      else missed.push(question.prompt) && (await q.step('skip'));
    }
    await q.finish('--yes', '--keep', 'none');
    v.setDay((await v.json(['show', 'a'])).next_review);
    const started = await q.startFresh(...args);
    expect(started.slots.map(({ brief }) => brief.split('missed in: ')[1])).toEqual(missed);
    await q.fill(started);
    await q.play('+'.repeat(started.total));
    expect((await v.json(['progress'])).open_mistakes).toEqual([]);
  });
});

it.each([['standard'], ['drill'], ['flash'], ['unit']])('a %s quiz asks one of each set of siblings', async (style) => {
  const siblings =
    'Planets: ==Mars==, ==Venus==, ==Earth==.\n\ncat:::gato\n\ndog::perro\n\nperro::dog\n\nbig::gran\n\nbig::grande';
  const q = sit(vaultOf({ a: `${siblings}\n\n${deck('a', 1)}` }));
  const { total, phase } = await q.start('a', '--style', style, '--count', '8');
  if (phase === 'prediction') await q.step('predict', '0.5');
  const prompts = (await q.play('s'.repeat(total))).map(({ prompt }) => prompt);
  const count = (pattern: RegExp) => prompts.filter((prompt) => pattern.test(prompt)).length;
  expect([total, count(/Planets/), count(/cat|gato/), count(/dog|perro/), count(/big/)]).toEqual([5, 1, 1, 1, 1]);
});

it('keeps a branch quiz to ten questions, and gives more to the node with more unseen', async () => {
  const v = vaultOf({ a: 4, 'a/b': 40 }, NEW);
  v.write('kb/a/b.md', v.read('kb/a/b.md').replace('id: a/b', 'id: b'));
  const q = sit(v);
  expect((await q.start('a')).total).toBe(10);
  expect((await q.play('s'.repeat(10))).filter(({ node }) => node === 'b')).toHaveLength(6);
});
