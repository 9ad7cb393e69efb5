import { describe, expect, it } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import { deck, NEW, node, TODAY, vault } from '../vault.ts';
import { missingOnce, reviewer } from './reviewer.ts';

async function examOn(sizes: Record<string, number>, days: number, ...settings: string[]) {
  const files = Object.entries(sizes).map(([id, cards]) => [
    `kb/${id}.md`,
    node(id, { ...NEW, imported_from: id, ...(id === 'a' && { exam_date: addDays(TODAY, days) }) }, deck(id, cards)),
  ]);
  const v = vault(Object.fromEntries(files));
  const set = (...values: string[]) => v.json(['set', '--settings', ...values, '--yes']);
  await set('schedule.sessions_per_week=7', ...settings);
  return { v, set, r: reviewer(v), exam: async () => (await v.json(['plan'])).exams[0] };
}

describe('the plan for a deck', () => {
  it.each([
    [0, 100],
    [4, 60],
  ])('does not fit at %i new cards a day, and names the number that does', async (limit, not_met) => {
    const { v, set, exam } = await examOn({ a: 100 }, 10, `schedule.new_cards_per_day=${limit}`);
    const plan = await v.json(['plan']);
    expect(plan.exams[0]).toMatchObject({ fits: false, nodes: 0, cards: { unseen: 100, new_per_day: 10, not_met } });
    expect(plan.advice).toContain('schedule.new_cards_per_day=10');
    await set('schedule.new_cards_per_day=10');
    expect((await exam()).fits).toBe(true);
  });

  it('allows for the turns of another deck', async () => {
    const { v } = await examOn({ a: 100, b: 200 }, 10, 'schedule.new_cards_per_day=10');
    expect((await v.json(['plan'])).needed_new_cards).toEqual([{ node: null, new_cards_per_day: 20 }]);
    expect((await v.json(['plan'])).advice).toContain('Your other cards take their turns');
  });

  it("names the same pace before and after the day's review", async () => {
    const { r, exam } = await examOn({ a: 100 }, 10, 'schedule.new_cards_per_day=10');
    await r.run();
    expect((await exam()).cards).toEqual({ unseen: 90, new_per_day: 10, not_met: 0 });
  });

  it('says on the eve how many cards are unseen', async () => {
    const { v } = await examOn({ a: 30 }, 1);
    expect(await v.ok(['plan'])).toContain('You have not seen 30 of its cards.');
  });

  it("names a deck's own limit where that is in the way", async () => {
    const { v, exam } = await examOn({ a: 100 }, 10);
    await v.json(['set', 'a', 'new_cards_per_day=3', '--yes']);
    expect((await exam()).cards.not_met).toBe(70);
    expect((await v.json(['plan'])).advice).toContain('`lstack set a new_cards_per_day=10`');
  });

  it('asks for more minutes where the limit is high enough', async () => {
    const { v, set, exam } = await examOn({ a: 150 }, 10, 'schedule.minutes_per_session=2');
    const { needed, needed_new_cards, exams } = await v.json(['plan']);
    expect([exams[0].fits, needed_new_cards]).toEqual([false, []]);
    await set(`schedule.minutes_per_session=${needed.minutes_per_session}`);
    expect((await exam()).fits).toBe(true);
  });

  it('never forecasts less for learning more', async () => {
    const { r, exam } = await examOn({ a: 30 }, 20, 'schedule.new_cards_per_day=1');
    const forecasts = [(await exam()).readiness.with_plan.expected];
    for (const rate of ['good', missingOnce('a-7', 'a-8'), 'hard']) {
      await r.run(rate, { new: 5 });
      forecasts.push((await exam()).readiness.with_plan.expected);
    }
    expect(forecasts).toEqual(forecasts.toSorted());
    expect([forecasts[0], forecasts[3]]).toEqual([0.6, 0.9]);
  });
});

describe('the last week', () => {
  it("brings each of the exam's cards once more, weakest first", async () => {
    const { v, r } = await examOn({ a: 3, b: 2 }, 8);
    await r.on(-20).run('easy');
    await r.on(-1).run((card) => ({ 'a-2': 'hard', 'a-3': 'good' })[card] ?? 'easy');
    expect(await r.on(0).counts()).toMatchObject({ minutes: 0, next_due: addDays(TODAY, 1) });
    r.on(1);
    expect((await v.json(['due'])).day.sections).toMatchObject([{ kind: 'cards', count: 3, due: 0, final: 3 }]);
    expect(await r.run()).toEqual(['a-2', 'a-3', 'a-1']);
    expect(await v.ok(['due'])).toContain('You are done for today');
    expect((await r.on(2).counts()).minutes).toBe(0);
  });

  it('keeps to the cards of a query', async () => {
    const { r } = await examOn({ a: 3 }, 7);
    await r.on(-1).run('easy');
    await r.on(0).counts();
    expect(await r.run('good', { where: 'a-2' })).toEqual(['a-2']);
    expect((await r.run()).toSorted()).toEqual(['a-1', 'a-3']);
  });

  it('keeps to the budget', async () => {
    const { r, set } = await examOn({ a: 8 }, 7);
    await r.on(-1).run('easy');
    await set('schedule.minutes_per_session=1');
    expect([(await r.on(0).run()).length, (await r.on(1).run()).length]).toEqual([6, 2]);
  });
});
