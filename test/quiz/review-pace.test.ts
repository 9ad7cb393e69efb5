import { describe, expect, it } from 'vitest';
import { deck, node, vault } from '../vault.ts';
import { missingOnce, RESTING, reviewer } from './reviewer.ts';
import { sit, vaultOf } from './sit.ts';

describe('the minutes of a review', () => {
  it.each([
    ['ten seconds a card until enough are timed', 20, 30, 10],
    ["the learner's own seconds after that", 21, 30, 30],
    ['at least three seconds', 21, 1, 3],
    ['at most a minute', 21, 300, 60],
    ["nothing from a program's speed", 21, 0, 10],
  ])('count %s', async (_, cards, seconds, expected) => {
    const v = vaultOf({ a: cards + 60 }, RESTING);
    await v.ok(['set', '--settings', 'schedule.new_cards_per_day=60', 'schedule.minutes_per_session=60', '--yes']);
    const r = reviewer(v);
    await r.run('easy', { new: cards, seconds });
    expect(await r.on(1).counts()).toMatchObject({ due: 0, new: 60, minutes: expected });
  });

  it('pass over a few interruptions', async () => {
    const r = reviewer(vaultOf({ a: 50 }, RESTING));
    r.start({ new: 30 });
    for (let card = 0; card < 30; card += 1) await r.card('easy', card % 10 === 5 ? 600 : 6);
    expect(await r.on(1).counts()).toMatchObject({ new: 20, minutes: 2 });
  });
});

it("a test's minutes follow the learner's tests, apart from their cards", async () => {
  const v = vaultOf(Object.fromEntries([...'abcdefghijklmnopqrstuvwxyz'].map((id) => [id, 5])));
  const [q, r] = [sit(v), reviewer(v)];
  await r.run('easy', { new: 25, seconds: 4 });
  r.on(1);
  expect((await v.json(['due'])).budget.reviews).toBe(4);
  for (const id of 'abcde') {
    await q.start(id);
    for (let answer = 0; answer < 5; answer += 1) {
      v.now = new Date(v.now.getTime() + 60_000);
      await q.play('+');
    }
    await q.finish('--yes');
  }
  r.on(2);
  expect(await v.json(['due'])).toMatchObject({ budget: { reviews: 9 }, cards: { new: 0 } });
});

describe('with sessions of six cards', () => {
  async function learnt(cards: string, count: number) {
    const v = vault({ 'kb/a.md': node('a', RESTING, cards) });
    await v.ok(['set', '--settings', 'schedule.minutes_per_session=1', '--yes']);
    const r = reviewer(v);
    await r.run('good', { new: count });
    return r;
  }

  it('every card is asked on its day, however many there are', async () => {
    const r = await learnt(deck('a', 15), 14);
    expect(await r.on(2).counts()).toMatchObject({ due: 14, waiting: 0, new: 0 });
  });

  it("a break is followed by one session's worth, and new cards wait", async () => {
    const r = await learnt(deck('a', 15), 14);
    expect(await r.on(20).counts()).toMatchObject({ due: 14, waiting: 8, new: 0, minutes: 1 });
    expect(r.start().notes.join(' ')).toContain('8 more due cards wait');
    expect(await r.run()).toHaveLength(6);
    expect(await r.on(21).run()).toHaveLength(6);
    expect(await r.counts()).toMatchObject({ due: 2, waiting: 2, new: 0 });
    expect(await r.on(22).counts()).toMatchObject({ due: 2, new: 1 });
  });

  it("yesterday's miss is in that session's worth, though the backlog is less likely to be recalled", async () => {
    const r = await learnt(deck('a', 14), 14);
    const [missed] = await r
      .on(400)
      .run(missingOnce(...Array.from({ length: 14 }, (_, n) => `a-${n + 1}`)), { count: 1 });
    expect((await r.on(401).run()).at(-1)).toBe(missed);
  });

  it('a count or a number of new cards goes beyond that', async () => {
    const r = await learnt(deck('a', 15), 14);
    expect(r.on(20).start({ count: 10 })).toMatchObject({ total: 10 });
    expect(r.start({ new: 1 })).toMatchObject({ total: 7 });
  });

  it('a card that waited for its sibling shows no break', async () => {
    const r = await learnt(`uno:::one\n\n${deck('a', 10)}`, 1);
    await r.on(1).run('hard', { new: 1 });
    await r.on(2).run('again', { new: 10 });
    expect(await r.on(3).counts()).toMatchObject({ due: 11, waiting: 0 });
  });
});
