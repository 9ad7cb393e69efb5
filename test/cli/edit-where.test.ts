import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findCards } from '../../src/quiz/questions/search.ts';
import { standingOf } from '../../src/quiz/questions/standing.ts';
import { readTotals } from '../../src/vault/evidence/totals.ts';
import { openVault } from '../../src/vault/read/open.ts';
import { BANK, item } from '../quiz/bank-items.ts';
import { reviewer } from '../quiz/reviewer.ts';
import { node, type TestVault, vault } from '../vault.ts';

const withCards = (cards: string, files = {}) =>
  vault({ 'kb/a.md': node('a', {}, cards), 'kb/b.md': node('b', {}, 'Old::one'), ...files });
const edit = (v: TestVault, where: string, ...flags: string[]) => v.ok(['edit', '--where', where, ...flags, '--yes']);

function cards(v: TestVault, query = '') {
  const opened = openVault(v.context());
  const { tree, settings, today, catalog } = opened;
  const { totals } = opened.evidence();
  return findCards({ tree, settings, today, catalog, totals }, query).map((card) => ({
    front: card.prompt,
    node: card.node,
    tags: card.tags ?? [],
    ...standingOf(card, totals, today, settings.scheduling.retention),
  }));
}
const fronts = (v: TestVault, query = '') => cards(v, query).map(({ front }) => front);

describe('edit --where', () => {
  it('suspends with one summary, one yes and one undo, and bank items too', async () => {
    const bank = JSON.stringify([item('q1', { node: 'a', question: 'Red item' })]);
    const v = withCards('Red one::1\n\nRed two::2\n\nBlue::3', { [BANK]: bank });
    expect(await v.ok(['edit', '--where', 'red', '--suspend'])).toContain('Suspend 3 cards');
    expect(fronts(v, 'is:suspended')).toEqual([]);
    await v.ok(['apply']);
    expect(fronts(v, 'is:suspended')).toEqual(['Red one', 'Red two', 'Red item']);
    expect(await edit(v, '*', '--resume')).toContain('2 cards. Not suspended');
    expect(await v.ok(['undo'])).toMatch(/resuming 3 cards .*3 cards are suspended again/);
    expect(await edit(v, 'item', '--delete')).toMatch(/Nothing to change[\s\S]*Bank items/);
  });

  it('moves the footnotes and link definitions of a card, under new labels where those are taken', async () => {
    const definitions =
      '[^1]: First, see [map].\n\n    More.\n\n[map]: https://example.org/m "Map"\n[Wiki]: https://example.org/w\n[^2]: Unused.';
    const v = vault({
      'kb/a.md': node('a', {}, `Peru[^1] \`[^2]\`::[Lima][wiki]\n\n${definitions}`),
      'kb/b.md': node('b', {}, 'Old[^1]::one\n\n[^1]: Other.'),
    });
    await edit(v, 'Peru', '--move-to', 'b');
    expect(fronts(v, 'deck:b')).toEqual(['Old[^1]', 'Peru[^1-2] `[^2]`']);
    expect(v.read('kb/b.md')).toContain(
      '[^1-2]: First, see [map].\n\n    More.\n\n[map]: https://example.org/m "Map"\n\n[wiki]: https://example.org/w\n',
    );
    expect(v.read('kb/b.md')).not.toContain('Unused');
    expect((await v.run(['lint'])).stdout).not.toMatch(/stray|broken/);
  });

  it('moves the extra of a card whose note has CR line ends', async () => {
    const v = withCards('', {
      'kb/a.md': node('a', {}, 'Q::A\n> [!extra]\n> One\n> Two\n\nP::B').replaceAll('\n', '\r'),
    });
    expect(fronts(v, '"One*Two"')).toEqual(['Q']);
    await edit(v, 'front:Q', '--move-to', 'b');
    expect(v.read('kb/b.md')).toContain('Q::A\n> [!extra]\n> One\n> Two\n');
    expect(v.read('kb/a.md')).not.toContain('Two');
  });

  it('takes thousands of ids, whole or within their note, beside other terms', () => {
    const v = withCards('One::1 ^one\n\nTwo::2 ^two\n\nThree::3 ^three');
    const absent = Array.from({ length: 5000 }, (_, at) => `id:a#none${at}`).join(' or ');
    expect(fronts(v, `${absent} or id:a#one or id:two or Old or (id:three absent)`)).toEqual(['One', 'Two', 'Old']);
    expect(fronts(v, '-(id:one or id:two)')).toEqual(['Three', 'Old']);
    expect(fronts(v, 'id:one id:two')).toEqual([]);
  });

  it('refuses an empty query, two changes, and a query beside a card', async () => {
    const v = withCards('Q::A');
    for (const args of [['', '--delete'], ['Q', '--delete', '--reset'], ['Q'], ['Q', 'a', '--delete']]) {
      expect((await v.refuses(['edit', '--where', ...args, '--yes'])).code).toBe('usage');
    }
    expect(await edit(v, 'absent', '--delete')).toContain('no card matches');
  });

  it('deletes only the gaps that match, and no two-way card of which one direction does', async () => {
    const v = withCards('One::1\n\nThe ==sun== and ==moon== rise.\n\ndog:::Hund\n\nOne::1\n\nTwo::2\n\nThree::3');
    const r = reviewer(v);
    for (const day of [0, 1]) await r.on(day).run(() => 'easy');
    const moon = cards(v, 'front:*sun*')[0];
    const before = v.read('kb/a.md');
    const said = await edit(v, 'deck:a (front:*moon* or front:dog or one or two or three)', '--delete');
    expect(said).toMatch(/Delete 4 cards[\s\S]*Only one direction/);
    expect(v.read('kb/a.md')).toMatch(/## Cards\s+The sun and ==moon== rise.\n\ndog:::Hund\n$/);
    expect(moon.due).not.toBeNull();
    expect(cards(v, 'sun')).toEqual([moon]);
    await v.ok(['undo', '--yes']);
    expect(v.read('kb/a.md')).toBe(before);
  });

  it('moves cards with their memory, tags, extras and pictures, there and back', async () => {
    const text = 'Cat ![](../pics/cat.png):::Katze ^cat\n> [!extra]\n> A pet\n\nCat food::fish\n\nDog::Hund';
    const v = withCards(text, { 'pics/cat.png': 'x', 'kb/b/c.md': node('c', {}, 'Other::card') });
    const r = reviewer(v);
    await r.run(() => 'easy');
    await edit(v, 'cat', '--add-tag', '#Pets::Cats');
    const states = () => cards(v, 'cat').map(({ due, tags }) => ({ due, tags }));
    const before = states();
    expect(await edit(v, 'front:cat*', '--move-to', 'c')).toMatch(/Move 3 cards[\s\S]*includes 1 card/);
    expect(fronts(v, 'deck:a')).toEqual(['Dog']);
    expect(v.read('kb/b/c.md')).toMatch(/\(\.\.\/\.\.\/pics\/cat\.png\):::Katze \^cat[\s\S]*> A pet/);
    expect(states()).toEqual(before);
    await edit(v, 'cat', '--move-to', 'a');
    expect(states()).toEqual(before);
    for (const _ of [1, 2]) await v.ok(['undo', '--yes']);
    expect(states()).toEqual(before);
    await edit(v, 'food', '--remove-tag', '#pets::cats', '--add-tag', 'x y');
    expect(cards(v, 'food')[0].tags).toEqual(['x', 'y']);
  });

  it('keeps a moved link to a heading of the old note leading there', async () => {
    const v = withCards('Where?::See [[#Summary]] and [this](#summary)');
    await edit(v, 'where', '--move-to', 'b');
    expect(v.read('kb/b.md')).toContain('See [[a#Summary]] and [this](a.md#summary)');
  });

  it('leaves a card that its new note has already', async () => {
    const v = withCards('Old::one');
    expect(await edit(v, 'deck:a', '--move-to', 'b')).toContain('the same card twice');
    expect(fronts(v)).toEqual(['Old', 'Old']);
  });

  it('resets a card, also against an earlier answer that arrives later, and a schedule of the plugin', async () => {
    const v = withCards('Q::A\n\nP::B\n<!--SR:!2026-03-20,15,250-->');
    const r = reviewer(v);
    await r.run(() => 'easy');
    const late = fs.readdirSync(v.path('log/evidence')).map((name) => `log/evidence/${name}`);
    v.setDay('2026-03-11');
    await edit(v, 'deck:a', '--reset');
    const texts = late.map((file) => v.read(file));
    for (const file of late) fs.rmSync(v.path(file));
    readTotals(v.store, { quicklyRead: 0 });
    for (const [at, file] of late.entries()) v.write(file, texts[at]);
    readTotals(v.store, { quicklyRead: 0 });
    expect(fronts(v, 'is:new')).toEqual(['Q', 'P']);
    expect((await v.json(['proctor', 'start', '--style', 'review'])).cards).toEqual({ due: 0, new: 2 });
    expect(await v.ok(['undo'])).toContain('2 cards are scheduled as before');
    expect(fronts(v, 'is:new')).toEqual([]);
  });
});

describe('studying with --where', () => {
  it('reviews and practises only the cards that match, and leaves the day as it was', async () => {
    const v = withCards('Red one::1\n\nRed two::2\n\nBlue::3');
    const start = (...flags: string[]) => v.json(['proctor', 'start', '--replace', ...flags]);
    expect(await start('--style', 'review', '--where', 'red')).toMatchObject({ total: 2 });
    expect(await start('--style', 'review')).toMatchObject({ total: 4 });
    expect(await start('--where', 'blue or old')).toMatchObject({ style: 'practice', total: 2 });
    expect((await v.refuses(['proctor', 'start', '--replace', '--where', 'absent'])).message).toContain('No card');
    expect((await v.refuses(['proctor', 'start', '--replace', '--style', 'drill', '--where', 'red'])).exit).toBe(2);
  });
});
