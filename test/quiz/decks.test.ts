import { describe, expect, it } from 'vitest';
import { BASIC, packageOf } from '../import/anki/package.mjs';
import { node, vault } from '../vault.ts';
import { reviewer } from './reviewer.ts';

const TWO_TEMPLATES = {
  name: 'Words',
  fields: ['Word', 'Reading', 'Meaning'],
  templates: [
    ['{{Word}}', '{{Reading}}'],
    ['{{Meaning}}', '{{Word}}'],
  ],
};

const notesIn = (deck: string, count: number, card = (_: number) => ({})) =>
  Array.from({ length: count }, (_, i) => ({
    deck,
    type: BASIC,
    fields: [`${deck} ${i}`, `key ${i}`],
    cards: [card(i)],
  }));
const words = (count: number, card = {}) =>
  Array.from({ length: count }, (_, i) => ({
    type: TWO_TEMPLATES,
    fields: [`word ${i}`, `reading ${i}`, `meaning ${i}`],
    cards: [card, card],
  }));
const numbers = (cards: string[]) => cards.map((card) => card.split(' ')[1]);
const from = (deck: string, cards: string[]) => cards.filter((card) => card.startsWith(deck)).length;

async function imported(notes: object[], files = {}) {
  const v = vault(files);
  v.write('mine.apkg', packageOf(notes));
  await v.ok(['import', 'mine.apkg', '--yes']);
  return v;
}
const twoDecks = () => imported([...notesIn('Anatomy', 60), ...notesIn('Japanese', 60)]);

describe('an imported deck', () => {
  it('is not offered to learn, and is no step of a plan', async () => {
    const v = await imported(notesIn('Deck', 60, () => ({ due: '2030-01-01', interval: 90 })));
    expect(await v.json(['due'])).toMatchObject({ frontier: [], first_known: null });
    expect((await v.json(['plan', 'deck'])).goal).toMatchObject({ steps: [], deck: true });
  });

  it('is not pressed for another test after one that the learner asked for', async () => {
    const v = await imported(notesIn('Deck', 5), { 'kb/other.md': '# Other\n' });
    await v.ok(['record', 'deck', '--result', '3/3', '--yes']);
    reviewer(v).on(60);
    expect(await v.json(['due'])).toMatchObject({ due: [], never_tested: [] });
    expect(JSON.stringify(await v.json(['lint']))).not.toContain('deck.md');
  });

  it('is a topic once another waits for it', async () => {
    const v = await imported(notesIn('Deck', 5), { 'kb/next.md': '---\nprereqs: [deck]\n---\n# Next\n' });
    expect((await v.json(['due'])).frontier).toMatchObject([{ id: 'deck' }]);
  });
});

describe("the day's new cards", () => {
  it('come from each deck in turn, over several sittings', async () => {
    const r = reviewer(await twoDecks());
    expect(await r.run('easy', { node: 'anatomy', count: 7 })).toHaveLength(7);
    const rest = await r.run('easy');
    expect([from('Anatomy', rest), from('Japanese', rest)]).toEqual([3, 10]);
  });

  it('reach every deck, where there are more decks than cards', async () => {
    const v = await twoDecks();
    await v.ok(['set', '--settings', 'schedule.new_cards_per_day=1', '--yes']);
    const r = reviewer(v);
    expect([await r.run('easy'), await r.on(1).run('easy')]).toEqual([['Anatomy 0'], ['Japanese 0']]);
  });

  it("keep to a branch's own limit, unless the learner asks that branch for more", async () => {
    const v = await twoDecks();
    await v.ok(['set', 'japanese', 'new_cards_per_day=3', '--yes']);
    const r = reviewer(v);
    await r.run('easy', { count: 4 });
    const rest = await r.run('easy');
    expect([from('Anatomy', rest), from('Japanese', rest)]).toEqual([15, 1]);
    expect(await r.run('easy', { node: 'japanese', new: 5 })).toHaveLength(5);
  });

  it("follow Anki's positions, and a deck's own cards come before those of its subdecks", async () => {
    const own = notesIn('Deck', 40, (i) => ({ type: 0, due: 100 - i }));
    const v = await imported([...notesIn('Deck::A', 5), ...own]);
    expect(await reviewer(v).run('easy', { new: 41 })).toEqual([
      ...own.map(({ fields }) => fields[0]).reverse(),
      'Deck::A 0',
    ]);
  });
});

describe('the cards of one Anki note', () => {
  it('are not new on one day, even in two parts', async () => {
    const asked = await reviewer(await imported(words(41))).run('easy', { new: 82 });
    expect(numbers(asked)).toEqual(Array.from({ length: 41 }, (_, i) => String(i)));
  });

  it('are not due on one day, by the record of an earlier release too', async () => {
    const v = await imported(words(41, { due: '2020-02-01', interval: 5 }));
    v.write('log/imports/deck.json', v.read('log/imports/deck.json').replace(/,"note":"\w+"/g, ''));
    const r = reviewer(v);
    const asked = [...(await r.run('easy', { count: 20 })), ...(await r.run('easy', { count: 80 }))];
    expect([asked.length, new Set(numbers(asked)).size]).toEqual([41, 41]);
    expect(await r.on(1).run('easy', { count: 80 })).toHaveLength(41);
  });
});

it('`add` says when a card waits for its topic to be studied', async () => {
  const v = vault({
    'kb/heaps.md': node('heaps', { status: 'new' }),
    'kb/verbs.md': node('verbs', { status: 'new', kind: 'fact' }),
  });
  const warningsFor = async (id: string) => (await v.json(['add', id, '--cards', 'Q::A'])).warnings;
  expect(await warningsFor('heaps')).toEqual([expect.stringContaining('lstack study heaps')]);
  expect(await warningsFor('verbs')).toEqual([]);
});
