import { describe, expect, it } from 'vitest';
import { missingOnce, RESTING, reviewer } from './reviewer.ts';
import { sit, vaultOf } from './sit.ts';

function sitting(cards: number | string, fields: Record<string, unknown> = RESTING) {
  const v = vaultOf({ a: cards }, fields);
  return { v, r: reviewer(v), q: sit(v) };
}

describe('a card', () => {
  it('keeps its key until it is turned over, and then waits for a grade', async () => {
    const { r } = sitting(1);
    expect(JSON.stringify([r.start(), await r.next()])).not.toContain('key-a');
    expect(() => r.grade('good')).toThrow(/No answer is waiting/);
    expect(await r.reveal()).toMatchObject({ phase: 'judging', key: 'key-a-1', verdict: null });
    expect(await r.reveal()).toMatchObject({ phase: 'judging' });
    expect(r.grade('good')).toMatchObject({ phase: 'done', verdict: 'correct', judged_by: 'learner' });
    await expect(r.reveal()).rejects.toThrow(/No card is waiting/);
  });

  it('can be answered by typing', async () => {
    const { r, q } = sitting(2);
    r.start();
    await q.play('+-');
    expect(r.dueDays()).toEqual(['2026-03-12', '2026-03-11']);
  });

  it.each([
    ['again', '2026-03-11'],
    ['hard', '2026-03-11'],
    ['good', '2026-03-12'],
    ['easy', '2026-03-17'],
  ])('rated %s at first sight is due on %s', async (rating, due) => {
    const { r } = sitting(1);
    r.start();
    await r.card(rating);
    expect(r.dueDays()).toEqual([due]);
  });

  it('is pointed out once it keeps lapsing', async () => {
    const { r } = sitting(1);
    for (let day = 0; day < 7; day += 1) {
      expect(await r.on(day).counts()).toMatchObject({ lapsing: 0 });
      await r.run(missingOnce('a-1'));
    }
    expect(await r.on(7).counts()).toMatchObject({ lapsing: 1 });
    r.start();
    await r.next();
    expect((await r.reveal()).remarks).toEqual([expect.stringMatching(/6 times\. Edit it/)]);
  });
});

describe('a miss', () => {
  it('comes back a few cards later until it is right, and only its first try counts', async () => {
    const { r } = sitting(7);
    expect(await r.run(missingOnce('a-1'))).toEqual(['a-1', 'a-2', 'a-3', 'a-4', 'a-5', 'a-1', 'a-6', 'a-7']);
    expect(r.finish()).toMatchObject({ score: { correct: 6, total: 7 } });
    expect(await r.on(1).run()).toEqual(['a-1']);
  });

  it('comes back three times at most', async () => {
    expect((await sitting(2).r.run('again')).join(' ')).toBe('a-1 a-2 a-1 a-2 a-1 a-2 a-1 a-2');
  });

  it('comes back after a skip, but not after a void or a corrected grade', async () => {
    const { r, q } = sitting(3);
    r.start();
    await q.play('s');
    await r.card('again');
    await q.step('void', '--reason', 'A typo');
    await r.card('again');
    r.grade('good');
    expect([await r.card(), await r.card()]).toEqual(['a-1', null]);
    expect(r.dueDays()).toEqual(['2026-03-11', '2026-03-12']);
  });

  it('is no mistake at first sight, but is one later', async () => {
    const { v, r } = sitting(1);
    const mistakes = async () => (await v.json(['progress'])).open_mistakes;
    await r.run('again');
    expect(await mistakes()).toEqual([]);
    await r.on(1).run(missingOnce('a-1'));
    expect(await mistakes()).toMatchObject([{ prompt: 'Question a-1', misses: 1, quiz: null }]);
    await r.on(2).run();
    expect(await mistakes()).toEqual([]);
  });
});

describe('taking a grade back', () => {
  it('shows its card again, and forgets the grade and its repeat', async () => {
    const { r } = sitting(2);
    r.start();
    await r.card('again');
    await r.next();
    expect(await r.back()).toMatchObject({ phase: 'judging', key: 'key-a-1', question: { prompt: 'Question a-1' } });
    expect(r.dueDays()).toEqual([]);
    r.grade('easy');
    expect([await r.card(), await r.card()]).toEqual(['a-2', null]);
    expect(r.dueDays()).toEqual(['2026-03-17', '2026-03-12']);
  });

  it('goes further back, as far as the first card', async () => {
    const { v, r } = sitting(2);
    r.start();
    for (const rating of ['again', 'good', 'good']) await r.card(rating);
    expect([await r.back(), await r.back(), await r.back()].map(({ key }) => key)).toEqual([
      'key-a-1',
      'key-a-2',
      'key-a-1',
    ]);
    await expect(r.back()).rejects.toThrow(/No card has been graded/);
    r.grade('again');
    expect([await r.card(), await r.card(), await r.card()]).toEqual(['a-2', 'a-1', null]);
    expect((await v.json(['progress'])).xp).toBe(2);
  });

  it('forgets a grade that was corrected, too', async () => {
    const { r } = sitting(1);
    r.start();
    await r.card('again');
    r.grade('good');
    await r.back();
    expect(r.finish()).toMatchObject({ score: { total: 0 } });
    expect(r.dueDays()).toEqual([]);
  });
});

describe('a review', () => {
  it('writes only evidence, and leaves nothing to apply', async () => {
    const { v, r } = sitting(5, {});
    const before = v.read('kb/a.md');
    await r.run();
    expect(r.finish()).toMatchObject({ proposal: null, nodes: [] });
    expect(v.read('kb/a.md')).toBe(before);
    expect(await v.json(['due'])).toMatchObject({ unapplied: [], due: [{ id: 'a', status: 'learning' }] });
  });

  it('earns 1 XP a card and keeps the day streak, and leaves accuracy alone', async () => {
    const { v, r } = sitting(3);
    await r.run(missingOnce('a-1'));
    await r.on(1).run();
    expect(await v.json(['progress'])).toMatchObject({ xp: 4, day_streak: 2, total: 0, answer_streak: 0 });
  });

  it('gives way to another quiz, and keeps its grades', async () => {
    const { r, q } = sitting(3);
    r.start();
    await r.card();
    await r.next();
    await r.reveal();
    expect(await q.start('a')).toMatchObject({ style: 'standard' });
    expect(r.dueDays()).toHaveLength(1);
    expect(() => r.start()).toThrow(/still open/);
  });

  it('that was left overnight expires, and the next takes what it had left', async () => {
    const { r } = sitting(3);
    r.start();
    await r.card('again');
    await r.next();
    await r.reveal();
    expect(() => r.on(1).grade('good')).toThrow(/No quiz is under way/);
    expect(await r.run()).toEqual(['a-1', 'a-2', 'a-3']);
  });

  it('is in the exported history', async () => {
    const { v, r } = sitting(1);
    await r.run(missingOnce('a-1'));
    const { text } = await v.json(['export', '--format', 'history']);
    expect(text).toMatch(/a,Question a-1,incorrect,1,.*review.*\s+.*a,Question a-1,correct,2,/);
  });
});

describe("a topic's test", () => {
  const isCounted = async (q, marks = '+++++') => !(await q.whole(['a'], marks)).preview.includes("doesn't count");

  it('takes no turned card, rating or grade back', async () => {
    const { r, q } = sitting(3, {});
    await q.start('a');
    await q.next();
    await expect(r.reveal()).rejects.toThrow(/Only in a review/);
    await q.answer('something else');
    expect(() => r.grade('easy')).toThrow(/Only a review/);
    await q.step('grade', 'incorrect');
    await expect(r.back()).rejects.toThrow(/Only in a review/);
  });

  it('does not count after its cards were reviewed that day', async () => {
    const { v, r, q } = sitting(5, {});
    expect(await v.json(['due'])).toMatchObject({ next_style: 'drill' });
    await r.run('good', { count: 2 });
    expect(await v.json(['due'])).toMatchObject({ next_style: 'review' });
    expect(await isCounted(q)).toBe(false);
  });

  it('does not count after keys that were seen and never graded', async () => {
    const { r, q } = sitting(5, {});
    r.start();
    await r.card();
    await r.next();
    await r.reveal();
    await r.back();
    r.grade('good');
    expect(await isCounted(q)).toBe(false);
  });

  it('does not count after a review that ran past midnight', async () => {
    const { v, r, q } = sitting(5, {});
    v.setDay('2026-03-10', '23:59');
    await r.run('good', { seconds: 120 });
    expect(await isCounted(q)).toBe(false);
  });

  it('counts if the review came after it, even before it is applied', async () => {
    const { v, r, q } = sitting(9, {});
    await q.start('a', '--count', '4');
    await q.play('++++');
    const { quiz } = await q.finish();
    expect(await r.run()).toHaveLength(5);
    await q.finish('--quiz', quiz, '--yes');
    expect(await v.json(['show', 'a'])).toMatchObject({ status: 'reviewing' });
  });

  it.each([1, 3])('counts on the day after daily reviews, with a delay of %i days', async (days) => {
    const { v, r, q } = sitting(5, {});
    await v.ok(['set', '--settings', `scheduling.delayed_min_days=${days}`, '--yes']);
    for (let day = 0; day < 4; day += 1) await r.on(day).run('again');
    r.on(4);
    expect(await v.json(['due'])).toMatchObject({ next_style: 'drill' });
    expect(await isCounted(q)).toBe(true);
  });
});
