import { describe, expect, it } from 'vitest';
import { addDays } from '../../../src/core/model/day.ts';
import { TODAY, vault } from '../../vault.ts';
import { CLOZE, packageOf, REVERSED } from './package.mjs';

const dayIn = (days: number) => addDays(TODAY, days);
let rows = 0;
const studied = (due: number, lastAnswered = 10) => ({
  due: dayIn(due),
  interval: 30,
  reviews: [40, lastAnswered].map((days) => [Date.parse(`${dayIn(-days)}T09:00`) + ++rows, 3, 1]),
});
const SUSPENDED = { queue: -1 };
const sun = (card: object, more = {}) => ({ fields: ['Sun', 'star'], cards: [card], ...more });

function importing() {
  const v = vault();
  const bring = (...notes: object[]) => {
    v.write('deck.apkg', packageOf(notes));
    return v.json(['import', 'deck.apkg', '--yes']);
  };
  const states = async () =>
    (await v.json(['show', 'deck'])).cards.map(({ due, suspended }) => (suspended ? 'suspended' : due));
  return { v, bring, states };
}

describe('duplicate notes', () => {
  it.each([
    ['a suspended new one', SUSPENDED, studied(12)],
    ['a new one', {}, studied(12)],
    ['one that was answered longer ago', studied(3, 20), studied(12)],
    ['a suspended one that was answered later', { ...studied(3, 2), ...SUSPENDED }, studied(12)],
    ['a new one that is in use, if it is suspended itself', {}, { ...studied(12), ...SUSPENDED }],
  ])('keep the studied schedule beside %s, in either order', async (_, other, kept) => {
    for (const notes of [
      [sun(other), sun(kept)],
      [sun(kept), sun(other)],
    ]) {
      const { bring, states } = importing();
      await bring(...notes);
      expect(await states()).toEqual([dayIn(12)]);
      expect((await bring(...notes)).proposal).toBeNull();
    }
  });

  it('add up their reviews, and stay suspended if both are', async () => {
    const { bring, states } = importing();
    const notes = [3, 12].map((due) => sun({ ...studied(due), ...SUSPENDED }));
    expect(await bring(...notes)).toMatchObject({ cards: 1, reviews: 4 });
    expect(await states()).toEqual(['suspended']);
  });

  it('are settled for each direction, whichever way round they are written', async () => {
    const { bring, states } = importing();
    await bring(
      { type: REVERSED, fields: ['Sun', 'star'], cards: [studied(5), SUSPENDED] },
      { type: REVERSED, fields: ['star', 'Sun'], cards: [studied(9), SUSPENDED] },
    );
    expect(await states()).toEqual([dayIn(5), dayIn(9)]);
  });

  it('are settled for each gap, however the gaps are numbered', async () => {
    const { bring, states } = importing();
    await bring(
      { type: CLOZE, fields: ['{{c1::Lima}} is in {{c2::Peru}}', ''], cards: [studied(5), SUSPENDED] },
      { type: CLOZE, fields: ['{{c2::Lima}} is in {{c1::Peru}}', ''], cards: [studied(9), {}] },
    );
    expect(await states()).toEqual([dayIn(5), dayIn(9)]);
  });

  it('keep the studied schedule after an edit here, and when both are mended', async () => {
    const { v, bring, states } = importing();
    const notes = [sun(SUSPENDED), sun(studied(12))];
    await bring(...notes);
    const mended = notes.map((note) => ({ ...note, fields: ['Sun', 'a star'] }));
    expect(await bring(...mended)).toMatchObject({ cards: 0, updated: 1, reviews: 0 });
    v.write('kb/deck.md', v.read('kb/deck.md').replace('a star', 'our star'));
    expect((await bring(...mended)).proposal).toBeNull();
    expect(await states()).toEqual([dayIn(12)]);
  });

  it('become two cards when one of them is changed', async () => {
    const { bring, states } = importing();
    const kept = sun(studied(12));
    await bring(sun({}), kept);
    expect(await bring(sun({}, { fields: ['Moon', 'rock'] }), kept)).toMatchObject({ cards: 1, updated: 0 });
    expect(await states()).toEqual([dayIn(12), null]);
  });

  it.each([
    ['a new one', {}],
    ['a suspended new one', SUSPENDED],
    ['one that was answered longer ago', studied(3, 20)],
    ['one that was answered earlier that day', studied(3)],
    ['a suspended one that was answered later', { ...studied(3, 2), ...SUSPENDED }],
  ])('in decks that are imported in turn keep the studied schedule beside %s', async (_, other) => {
    const kept = studied(12);
    for (const cards of [
      [other, kept],
      [kept, other],
    ]) {
      const { v, bring } = importing();
      const decks = ['Deck', 'Sky'].map((deck, at) =>
        [sun(cards[at]), ...[1, 2].map((n) => ({ fields: [`${deck} ${n}`, 'rock'], cards: [studied(3)] }))].map(
          (note, n) => ({ ...note, deck, guid: `${deck}${n}` }),
        ),
      );
      for (const notes of decks) await bring(...notes);
      for (const notes of decks) expect((await bring(...notes)).proposal).toBeNull();
      expect((await v.json(['show', 'deck'])).cards[0]).toMatchObject({ due: dayIn(12), suspended: false });
    }
  });

  it('in another deck do not reset or suspend the studied card', async () => {
    const { bring, states } = importing();
    await bring(sun(studied(12)));
    const others = ['Moon', 'Mars'].map((front) => ({ fields: [front, 'rock'], cards: [studied(3)] }));
    await bring(...[sun(SUSPENDED), ...others].map((note, at) => ({ ...note, deck: 'Sky', guid: `sky${at}` })));
    expect(await states()).toEqual([dayIn(12)]);
  });
});
