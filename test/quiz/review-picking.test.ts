import { describe, expect, it } from 'vitest';
import { deck, NEW, node, vault } from '../vault.ts';
import { missingOnce, RESTING, reviewer } from './reviewer.ts';
import { sit, vaultOf } from './sit.ts';

const FACT = { ...NEW, kind: 'fact' };
const resting = (cards: number | string) => vaultOf({ a: cards }, RESTING);
const nodes = (fields: Record<string, Record<string, unknown>>) =>
  vault(Object.fromEntries(Object.entries(fields).map(([id, own]) => [`kb/${id}.md`, node(id, own)])));

describe('due cards', () => {
  it('come least likely to be recalled first, and before new ones', async () => {
    const r = reviewer(resting(5));
    const ratings = { 'a-1': 'easy', 'a-2': 'good', 'a-4': 'hard' };
    const miss = missingOnce('a-3');
    await r.run((card) => ratings[card] ?? miss(card), { new: 4 });
    expect(await r.on(30).run()).toEqual(['a-3', 'a-4', 'a-2', 'a-1', 'a-5']);
  });

  it('bring a miss back the next day, ahead of a sibling that has waited longer', async () => {
    const r = reviewer(resting('uno:::one'));
    expect([...(await r.run()), ...(await r.on(1).run())]).toEqual(['uno', 'one']);
    expect(await r.on(20).run(missingOnce('uno'))).toEqual(['uno', 'uno']);
    expect([...(await r.on(21).run()), ...(await r.on(22).run())]).toEqual(['uno', 'one']);
  });

  it('come on their day, and not before', async () => {
    const r = reviewer(resting(1));
    await r.run();
    expect(await r.on(1).counts()).toMatchObject({ due: 0, new: 0, next_due: '2026-03-12' });
    expect(await r.on(2).counts()).toMatchObject({ due: 1, next_due: null });
  });

  it('include one that was missed in a test', async () => {
    const v = resting(3);
    const { asked } = await sit(v).whole(['a'], '+-+');
    expect(await reviewer(v).on(1).run()).toEqual([asked[1].prompt.replace('Question ', '')]);
  });

  it('follow the retention of the settings at once', async () => {
    const v = resting(1);
    const r = reviewer(v);
    await r.run('easy');
    const before = (await r.counts()).next_due;
    await v.ok(['set', '--settings', 'scheduling.retention=0.97', '--yes']);
    expect((await r.counts()).next_due < before).toBe(true);
  });

  it('wait while their topic is paused, and follow it to a new id', async () => {
    const v = resting(2);
    const r = reviewer(v);
    await r.run();
    await v.ok(['pause', 'a', '--yes']);
    expect(await r.on(5).counts()).toMatchObject({ due: 0 });
    await v.ok(['resume', 'a', '--yes']);
    await v.ok(['move', 'a', '--to', 'b', '--yes']);
    expect(await r.counts()).toMatchObject({ due: 2, new: 0 });
  });

  it('keep to the branch and the count that were asked for', async () => {
    const r = reviewer(vaultOf({ a: 3, b: 3 }, RESTING));
    expect(await r.run('good', { node: 'b', count: 2 })).toEqual(['b-1', 'b-2']);
    expect((await r.on(2).run('good', { count: 3 })).toSorted()).toEqual(['a-1', 'b-1', 'b-2']);
  });
});

describe('new cards', () => {
  it('come twenty a day, however many reviews the day has', async () => {
    const r = reviewer(resting(50));
    expect(await r.run('good', { count: 5 })).toHaveLength(5);
    expect(await r.counts()).toMatchObject({ new: 15, done: 5 });
    expect((await r.run()).at(-1)).toBe('a-20');
    expect(() => r.start()).toThrow(/due on 2026-03-12.*more new cards on another day/);
    expect((await r.on(1).run())[0]).toBe('a-21');
  });

  it('follow the setting, or the number given for one review', async () => {
    const v = resting(9);
    const r = reviewer(v);
    await v.ok(['set', '--settings', 'schedule.new_cards_per_day=2', '--yes']);
    expect(await r.run()).toEqual(['a-1', 'a-2']);
    expect(await r.run('good', { new: 3 })).toEqual(['a-3', 'a-4', 'a-5']);
    expect(await r.on(2).run('good', { new: 0 })).toHaveLength(5);
    await v.ok(['set', '--settings', 'schedule.new_cards_per_day=0', '--yes']);
    expect(await r.counts()).toMatchObject({ new: 0 });
  });

  it('come from started topics first, then from decks in tree order', async () => {
    const v = nodes({ a: { ...NEW, imported_from: 'Deck' }, b: FACT, c: {}, d: RESTING });
    expect(await reviewer(v).run()).toEqual(['c-1', 'd-1', 'a-1', 'b-1']);
  });

  it('never come from another new topic, a blocked deck or a paused topic', async () => {
    const v = nodes({
      a: NEW,
      b: { ...FACT, prereqs: ['a'] },
      c: { ...FACT, paused: true },
      d: { ...RESTING, paused: true },
      e: { ...FACT, prereqs: ['d'] },
    });
    v.write('kb/c/f.md', node('f', FACT));
    const r = reviewer(v);
    expect(() => r.start({ node: 'a' })).toThrow(/No card is waiting/);
    expect(await r.run()).toEqual(['e-1']);
  });

  it("leave a course's bank problems to its tests", async () => {
    const v = nodes({ a: RESTING, b: FACT });
    const item = (id: string) => ({ id, node: id, type: 'subjective', question: `Problem ${id}`, answer: 'x' });
    v.write('problems/bank/set.json', JSON.stringify([item('a'), item('b')]));
    expect(await reviewer(v).run()).toEqual(['a-1', 'b-1', 'Problem b']);
  });

  it('make their deck a test to pass once all are known', async () => {
    const v = vault({ 'kb/a.md': node('a', FACT, deck('a', 2)) });
    const r = reviewer(v);
    const isKnown = async () => (await v.json(['due'])).frontier[0].known;
    await r.run(missingOnce('a-2'));
    expect(await isKnown()).toBe(false);
    await r.on(1).run();
    expect(await isKnown()).toBe(true);
  });
});

describe.each([
  ['the directions of a card', 'uno:::one'],
  ['the gaps of a sentence', '==Lima== is the capital of ==Peru==.'],
])('%s', async (_, card) => {
  it('are met on different days, even when more is asked for', async () => {
    const r = reviewer(resting(card));
    const first = await r.run();
    expect(first).toHaveLength(1);
    expect(() => r.start({ new: 5 })).toThrow(/No card is waiting/);
    const second = await r.on(1).run();
    expect(second).toHaveLength(1);
    expect(second).not.toEqual(first);
  });

  it('are reviewed on different days when both are due', async () => {
    const r = reviewer(resting(card));
    const met = [...(await r.run()), ...(await r.on(1).run())];
    const first = await r.on(9).run();
    expect(await r.counts()).toMatchObject({ due: 0, next_due: '2026-03-20' });
    expect([...first, ...(await r.on(10).run())]).toEqual(met);
  });
});

it('a review with nothing to do is refused with the next due day, and writes nothing', async () => {
  const v = resting(1);
  await reviewer(v).run();
  const before = v.evidence();
  expect(await sit(v).refuses('start', '--style', 'review')).toMatchObject({
    code: 'refused',
    message: expect.stringContaining('2026-03-12'),
  });
  expect(v.evidence()).toEqual(before);
});
