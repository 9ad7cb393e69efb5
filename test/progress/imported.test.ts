import { describe, expect, it } from 'vitest';
import { addDays } from '../../src/core/model/day.ts';
import type { Review } from '../../src/import/deck.ts';
import { type ImportedInput, importedEvents } from '../../src/import/events.ts';
import { appendEvents, evidencePath, newFileId, stamp } from '../../src/vault/evidence/file.ts';
import { readHistory } from '../../src/vault/evidence/history.ts';
import { sit, vaultOf } from '../quiz/sit.ts';
import { type TestVault, TODAY } from '../vault.ts';
import { memoriesIn, totalsIn } from './standing.ts';

const on = (days: number, correct = true, hour = '12'): Review => ({
  at: new Date(`${addDays(TODAY, days)}T${hour}:00`).toISOString(),
  correct,
});
const undated = (correct: boolean): Review => ({ at: null, correct });

function record(v: TestVault, events: { type: string }[], apply?: string) {
  const moment = { ...v.context(), today: TODAY };
  const id = newFileId(moment.now);
  const stamped = events.map((event) => stamp(moment, { ...event, apply: apply ?? id }));
  appendEvents(v.store, evidencePath(id), stamped);
  return id;
}

/** Each list of reviews is for the next card of node `a`. */
async function bring(v: TestVault, reviews: Review[][], rest: Partial<ImportedInput> = {}) {
  const { cards } = await v.json(['show', 'a']);
  const reviewed = reviews.map((own, place) => ({
    node: 'a',
    question: `a#${cards[place].id}`,
    prompt: cards[place].front,
    reviews: own,
  }));
  const events = importedEvents({ reviewed, dayStartsAt: 0, history: readHistory(v.store), ...rest });
  const apply = record(v, events);
  return { events, undo: () => record(v, [{ type: 'undone' }], apply) };
}

describe('imported reviews', () => {
  it.each<[string, Review[], string, number, boolean]>([
    [
      'feed its memory once a day, in any order',
      [on(-5), on(-90), on(-40), on(-40, true, '13')],
      '2026-03-05',
      0,
      false,
    ],
    ['count a miss as a lapse', [on(-90), on(-40, false), on(-5)], '2026-03-05', 1, false],
    ['leave a last miss open', [on(-90), on(-5), on(-5, false, '13')], '2026-03-05', 1, true],
    ['count one by one when they have no time', [undated(true), undated(false), undated(true)], TODAY, 1, false],
  ])('%s', async (_, reviews, lastAsked, lapses, missed) => {
    const v = vaultOf({ a: 1 });
    await bring(v, [reviews]);
    expect([...memoriesIn(v).values()]).toMatchObject([{ lastAsked, lapses, missed }]);
    expect(totalsIn(v).mistakes.size).toBe(Number(missed));
  });

  it('show as study days and mistakes, and earn no XP and no status', async () => {
    const v = vaultOf({ a: 2 });
    const before = v.read('kb/a.md');
    await bring(v, [[on(-9), on(-8)], [undated(false)]]);
    const report = await v.json(['progress']);
    expect(report).toMatchObject({ xp: 0, total: 0, longest_day_streak: 2, day_streak: 0 });
    expect(report.open_mistakes).toMatchObject([{ prompt: 'Question a-2', quiz: null }]);
    await v.ok(['build']);
    expect(v.read('progress/mistakes.md')).not.toContain('notebook/');
    expect(v.read('kb/a.md')).toBe(before);
  });

  it.each([
    ['long ago', on(-1), false],
    ['at no known time', undated(true), false],
    ['today', on(0, true, '08'), true],
  ])('from %s make a test too soon only if they were that recent', async (_, review, isTooSoon) => {
    const v = vaultOf({ a: 3 });
    await bring(v, [[review], [review], [review]]);
    expect((await sit(v).whole(['a'], '+++')).preview.includes('you saw its answers')).toBe(isTooSoon);
  });

  it('never outweigh a later answer here', async () => {
    const v = vaultOf({ a: 1 });
    await sit(v).whole(['a'], '+');
    await bring(v, [[on(-9, false)]]);
    expect([...memoriesIn(v).values()]).toMatchObject([{ lapses: 0, missed: false, lastAsked: TODAY }]);
  });

  it('are added once, and again after an undo', async () => {
    const v = vaultOf({ a: 1 });
    const reviews = [undated(true), undated(true), on(-9)];
    const first = await bring(v, [reviews]);
    expect((await bring(v, [reviews], { dayStartsAt: 13 })).events).toEqual([]);
    first.undo();
    expect(memoriesIn(v).size).toBe(0);
    expect((await bring(v, [reviews])).events).toEqual(first.events);
    const { events } = await bring(v, [[...reviews, on(-2)]]);
    expect(events).toMatchObject([{ reviews: [[addDays(TODAY, -2), on(-2).at, true]] }]);
  });

  it('follow a renamed node', async () => {
    const v = vaultOf({ a: 1 });
    await bring(v, [[on(-9, false)]]);
    await v.ok(['move', 'a', '--to', 'b', '--yes']);
    expect((await v.json(['show', 'b'])).history).toMatchObject({ total: 1, open_mistakes: 1 });
  });

  it('count toward a concept when they name no question', async () => {
    const v = vaultOf({ a: 1 });
    await bring(v, [], { reviewed: [{ node: 'a', question: null, reviews: [on(-3), on(-3), on(-3), on(-2, false)] }] });
    expect(await v.json(['progress'])).toMatchObject({ concepts_mastered: ['a'], open_mistakes: [] });
  });
});

it('a balance carries XP and belt over, and a later one of its source takes its place', async () => {
  const v = vaultOf({ a: 1 });
  const balance = { source: 'codesensei', xp: 1600, belt: 'orange' } as const;
  await sit(v).whole(['a'], '+');
  await bring(v, [], { balance });
  expect((await bring(v, [], { balance })).events).toEqual([]);
  const later = await bring(v, [], { balance: { ...balance, xp: 4000, belt: 'green' } });
  expect(await v.json(['progress'])).toMatchObject({ xp: 4015, belt: 'green' });
  later.undo();
  expect(await v.json(['progress'])).toMatchObject({ xp: 1615, belt: 'orange' });
});
