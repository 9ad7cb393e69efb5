import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { addDays } from '../../../src/core/model/day.ts';
import { memoriesIn, suspendedIn } from '../../progress/standing.ts';
import { reviewer } from '../../quiz/reviewer.ts';
import { TODAY, vault } from '../../vault.ts';
import { CLOZE, packageOf, REVERSED } from './package.mjs';

const [LEARNING, REVIEW, RELEARNING, FILTERED, MANUAL] = [0, 1, 2, 3, 4];
const dayIn = (days: number) => addDays(TODAY, days);
let rows = 0;
/** A row of the log, so many days ago. Each has a time of its own, which is its id. */
const ago = (days: number, ease = 3, type = REVIEW, factor = 2500) => [
  Date.parse(`${dayIn(-days)}T09:00`) + ++rows,
  ease,
  type,
  factor,
];
const known = (due = 20) => ({ due: dayIn(due), interval: 30, reviews: [ago(50, 3, LEARNING), ago(40), ago(10)] });
const notesOf = (cards: object[]) => cards.map((card, at) => ({ fields: [`q${at + 1}`, 'a'], cards: [card] }));

function importing() {
  const v = vault();
  const bringNotes = (notes: object[], options = {}) => {
    v.write('deck.apkg', packageOf(notes, options));
    return v.json(['import', 'deck.apkg', '--yes']);
  };
  const r = reviewer(v);
  const memories = () => [...memoriesIn(v).values()];
  return { v, r, memories, bringNotes, bring: (...cards: object[]) => bringNotes(notesOf(cards)) };
}

describe('a due date', () => {
  it('holds until the card is answered here', async () => {
    const { r, bring } = importing();
    expect((await bring(known(-3), known(0), known(400), {})).preview).toContain('the due dates of 3 cards');
    expect(r.dueDays()).toEqual([dayIn(-3), TODAY, dayIn(400)]);
    expect((await r.run()).toSorted()).toEqual(['q1', 'q2', 'q4']);
    expect(r.dueDays().map((due) => due > dayIn(30))).toEqual([true, true, true, false]);
  });

  describe.each(['legacy2', 'latest'])('in the %s layout', (layout) => {
    it.each([undefined, -840, 0, 720])('is the same day in a collection made %s minutes west', async (minutesWest) => {
      const { v, r, bringNotes } = importing();
      await v.ok(['set', '--settings', 'day_starts_at=13', '--yes']);
      await bringNotes(notesOf([known(5)]), { layout, minutesWest });
      expect(r.dueDays()).toEqual([dayIn(5)]);
    });
  });

  it.each([
    ['in a filtered deck', { ...known(7), borrowedBy: 'Cram' }, 7],
    ['that is buried', { ...known(0), queue: -3 }, 0],
    ['in learning steps of minutes', { type: 1, due: Date.parse(`${TODAY}T09:10`) / 1000, reviews: [ago(0, 1, 0)] }, 0],
    ['in relearning steps of days', { ...known(2), type: 3, reviews: [ago(40), ago(1, 1), ago(1, 3, RELEARNING)] }, 2],
    ['without a log', { due: dayIn(9), interval: 100 }, 9],
    ['with an impossible one', { ...known(), due: 5_000_000 }, 20],
  ])('is found for a card %s', async (_, card, days) => {
    const { r, bring } = importing();
    await bring(card);
    expect(r.dueDays()).toEqual([dayIn(days)]);
    expect(await r.on(days).run()).toEqual(['q1']);
    expect(await r.counts()).toMatchObject({ due: 0 });
  });

  it('belongs to one direction, or one gap', async () => {
    const { r, bringNotes } = importing();
    await bringNotes([
      { fields: ['uno', 'one'], type: REVERSED, cards: [known(5), known(0)] },
      { fields: ['{{c1::Lima}} in {{c3::Peru}}'], type: CLOZE, cards: [known(5), { ...known(0), ord: 2 }] },
    ]);
    expect((await r.run()).toSorted()).toEqual([expect.stringMatching(/^Lima in /), 'one']);
  });
});

describe('a memory', () => {
  const withLog = (...reviews: number[][]) => ({ due: dayIn(5), interval: 15, reviews });

  it('is fed by all four ratings', async () => {
    const { bring, memories } = importing();
    await bring(...[1, 2, 3, 4].map((ease) => withLog(ago(20, 3, LEARNING), ago(10, ease))));
    const stabilities = memories().map(({ stability }) => stability);
    expect([...new Set(stabilities)].sort((a, b) => a - b)).toEqual(stabilities);
  });

  it.each([
    ['a second answer of a day', () => [ago(20, 3, LEARNING), ago(20, 1, LEARNING), ago(10)]],
    ['cramming', () => [ago(20, 3, LEARNING), ago(15, 1, FILTERED, 0), ago(10), ago(2, 1, FILTERED, 0)]],
    ['a due date set by hand', () => [ago(20, 3, LEARNING), ago(10), ago(4, 0, MANUAL)]],
    ['what came before a reset', () => [ago(90, 1, LEARNING), ago(30, 0, MANUAL, 0), ago(20, 3, LEARNING), ago(10)]],
    ['what came before an unlogged reset', () => [ago(90, 1, LEARNING), ago(80), ago(20, 3, LEARNING), ago(10)]],
    ['whether a review was early', () => [ago(20, 3, LEARNING), ago(10, 3, FILTERED)]],
  ])('takes no notice of %s', async (_, log) => {
    const { bring, memories } = importing();
    await bring(withLog(ago(20, 3, LEARNING), ago(10)), withLog(...log()));
    expect(memories()[1]).toEqual(memories()[0]);
  });

  it("is Anki's own where the card has one, with or without a log", async () => {
    const { r, bring, memories } = importing();
    const state = { s: 80.5, d: 7.25 };
    const lrt = Date.parse(`${dayIn(-4)}T09:00`) / 1000;
    const stored = (data: object, card: object) => ({ ...card, lapses: 3, data: JSON.stringify(data) });
    await bring(stored(state, known(5)), stored({ ...state, lrt }, withLog()), stored(state, withLog()));
    expect(memories()).toMatchObject(
      [-10, -4, -10].map((days) => ({ stability: 80.5, difficulty: 7.25, lapses: 3, lastAsked: dayIn(days) })),
    );
    expect(r.dueDays()).toEqual([dayIn(5), dayIn(5), dayIn(5)]);
  });

  it.each(['{"s":', '{"s":0,"d":5}', '{"s":9,"d":"x"}', '{"pos":3}', null])(
    'comes from the log beside %s',
    async (data) => {
      const { bring, memories } = importing();
      await bring(known(), { ...known(), data });
      expect(memories()[1]).toEqual(memories()[0]);
    },
  );

  const logged = (days: number, interval: number, ease = 3, type = REVIEW) => [...ago(days, ease, type), interval];

  it.each([
    ['its first answers are gone', () => [logged(215, 215)]],
    [
      'it was reset and given a due date',
      () => [ago(400, 1, LEARNING), ago(300, 0, MANUAL, 0), ago(290, 0, MANUAL), logged(215, 215)],
    ],
    ['it was rescheduled', () => [logged(300, 9, 0, 5), logged(215, 215), logged(100, 9, 0, 5)]],
    ['it begins with a step of minutes', () => [logged(215, -600, 3, RELEARNING), logged(215, 215, 3, RELEARNING)]],
  ])('starts from the first logged interval if %s', async (_, log) => {
    const { r, bring, memories } = importing();
    await bring({ due: TODAY, interval: 215, reviews: log() });
    expect(memories()).toMatchObject([{ stability: 215, lastAsked: dayIn(-215) }]);
    await r.run();
    expect(r.dueDays()[0] > dayIn(450)).toBe(true);
  });

  it('goes on from that interval by the ease and the later answers', async () => {
    const { bring, memories } = importing();
    await bring(
      ...[3, 1].map((ease) => withLog(logged(110, 100), logged(10, 15, ease))),
      withLog([...ago(9, 3, REVIEW, 600), 15]),
    );
    const [right, missed, underFsrs] = memories();
    expect(right.stability).toBeCloseTo(250, 0);
    expect([missed.stability < 10, missed.missed, underFsrs.difficulty]).toEqual([true, true, 5.5]);
  });

  it('is gone after a reset, and so is the mistake', async () => {
    const { v, r, bring } = importing();
    await bring({ reviews: [ago(30), ago(20, 1), ago(5, 0, MANUAL, 0)] });
    expect(await r.counts()).toMatchObject({ due: 0, new: 1 });
    expect((await v.json(['progress'])).open_mistakes).toEqual([]);
  });
});

it('a suspended card is asked nowhere, whether it is due or new', async () => {
  const { v, r, bring } = importing();
  const { preview } = await bring({ ...known(-1), queue: -1 }, { queue: -1 }, {});
  expect(preview).toContain('the suspension of 2 cards');
  expect(await r.run()).toEqual(['q3']);
  expect(await v.json(['proctor', 'start', '--practice'])).toMatchObject({ total: 1 });
});

it('a fresh deck gives its cards in turn, through all its parts', async () => {
  const { r, bring } = importing();
  await bring(...Array.from({ length: 60 }, () => ({})));
  const met = [];
  for (const day of [0, 1, 2]) met.push(...(await r.on(day).run('easy')));
  expect(met).toEqual(Array.from({ length: 60 }, (_, at) => `q${at + 1}`));
});

describe('importing again', () => {
  it('adds nothing if nothing changed, and an undo takes the schedule back', async () => {
    const { v, r, bring } = importing();
    const cards = [known(), { queue: -1 }, {}, { reviews: [ago(9), ago(5, 0, MANUAL, 0)] }];
    await bring(...cards);
    expect(await bring(...cards)).toMatchObject({ proposal: null });
    await v.ok(['undo']);
    expect([r.dueDays(), suspendedIn(v).length]).toEqual([[], 0]);
  });

  it('after an undo gives each card the memory that Anki and the answers here had built, every time', async () => {
    const { v, r, bring } = importing();
    const cards = [known(0), known(1), known(90), {}];
    await bring(...cards);
    await r.on(1).run();
    await r.on(70).run((card) => (card === 'q1' ? 'hard' : 'good'));
    const standing = async () => (await v.json(['show', (await v.json(['list'])).nodes.at(-1).id])).cards;
    const [before, memories] = [await standing(), memoriesIn(v)];
    for (const day of [71, 73]) {
      r.on(day);
      await v.ok(['undo', '--yes']);
      r.on(day + 1);
      await bring(...cards);
      expect(memoriesIn(v)).toEqual(memories);
      expect((await standing()).map(({ due }) => due)).toEqual(before.map(({ due }) => due));
    }
    expect(await bring(...cards)).toMatchObject({ proposal: null });
  });

  it('fills in the schedule of a deck that release 1.0.0 imported', async () => {
    const { v, bring, memories } = importing();
    const hard = { ...known(3), reviews: [ago(20, 2, LEARNING), ago(10, 2)] };
    const cards = [hard, { ...known(), queue: -1 }, { queue: -1 }, { reviews: [ago(9), ago(5, 0, MANUAL, 0)] }];
    await bring(...cards);
    const [wanted, suspended] = [memories(), suspendedIn(v)];
    // That release wrote no wording and no schedule, and so no event for a card without reviews.
    const old = v.evidence().flatMap(({ schedule, ...event }) => (event.reviews?.length > 0 ? [event] : []));
    const [file] = fs.readdirSync(v.path('log/evidence'));
    fs.rmSync(v.path('log/evidence'), { recursive: true });
    v.write(`log/evidence/${file}`, old.map((event) => `${JSON.stringify(event)}\n`).join(''));
    expect(memories()).not.toEqual(wanted);

    expect(await bring(...cards)).toMatchObject({ cards: 0, reviews: 0, applied: expect.anything() });
    expect([memories(), suspendedIn(v)]).toEqual([wanted, suspended]);
    expect(await bring(...cards)).toMatchObject({ proposal: null });
  });

  it('brings a better memory to the cards not answered here, and moves no due day or suspension', async () => {
    const { v, r, bring, memories } = importing();
    const cards = [known(0), known(9), { ...known(9), queue: -1 }];
    await bring(...cards);
    await v.ok(['edit', '--where', 'is:suspended', '--resume', '--yes']);
    await r.run();
    const [[own], dueDays] = [memories(), r.dueDays()];
    const better = cards.map((card) => ({ ...card, data: '{"s":80,"d":7}' }));
    await bring(...better);
    expect(memories()).toMatchObject([own, { stability: 80 }, { stability: 80 }]);
    expect([r.dueDays(), suspendedIn(v)]).toEqual([dueDays, []]);
    expect(await bring(...better)).toMatchObject({ proposal: null });
  });

  it('follows a reset in Anki', async () => {
    const { r, bring } = importing();
    const [card, other] = [known(), known(7)];
    await bring(card, other);
    await bring({ reviews: [...card.reviews, ago(1, 0, MANUAL, 0)] }, other);
    expect(r.dueDays()).toEqual([dayIn(7)]);
  });

  it('follows whichever tool had the card last', async () => {
    const { r, bring } = importing();
    const [first, second] = [known(0), known(0)];
    await bring(first, second);
    await r.run();
    const [own] = r.dueDays();
    r.on(5);
    await bring({ ...first, due: dayIn(6) }, { ...second, due: dayIn(7), reviews: [...second.reviews, ago(-4)] });
    expect(r.dueDays()).toEqual([own, dayIn(7)]);
  });

  it('brings back a card that was unsuspended in Anki', async () => {
    const { r, bring } = importing();
    await bring({ queue: -1 }, { queue: -1 });
    expect((await bring({ queue: -1 }, {})).preview).toContain('the return of 1 suspended card');
    expect(await r.run()).toEqual(['q2']);
  });

  it('forgets nothing for an export without scheduling', async () => {
    const { v, r, bring } = importing();
    await bring(known(), { queue: -1 });
    expect(await bring({}, {}, {})).toMatchObject({ cards: 1 });
    expect([r.dueDays(), suspendedIn(v).length]).toEqual([[dayIn(20)], 1]);
  });
});
