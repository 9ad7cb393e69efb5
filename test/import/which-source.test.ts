import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { type TestVault, vault } from '../vault.ts';
import { packageOf } from './anki/package.mjs';

function bring(v: TestVault, name: string, content: string | Uint8Array, ...flags: string[]) {
  v.write(`inbox/${name}`, content);
  return v.json(['import', `inbox/${name}`, '--yes', ...flags]);
}

const rows = (...lines: string[]) => `Front,Back\n${lines.join('\n')}\n`;
const SPANISH = ['dog,el perro', 'cat,el gato', 'house,la casa', 'table,la mesa', 'taxi,el taxi', 'no,no'];
const FRENCH = ['dog,le chien', 'cat,le chat', 'house,la maison', 'table,la table', 'taxi,le taxi', 'no,no'];
/** A note is its guid, its deck and its fields. */
const anki = (...notes: string[][]) =>
  packageOf(notes.map(([guid, deck, ...fields]) => ({ guid: `${guid}-Qx7!kz#`, deck, fields })));
const gift = (...pairs: string[][]) => pairs.map(([question, answer]) => `${question} {=${answer}}\n`).join('\n');
const numbered = (lines: string[]) => `Front,Back,GUID\n${lines.map((line, at) => `${line},word-000${at}\n`).join('')}`;

describe('another source of the same name', () => {
  it.each([
    ['a list with the same fronts', 'export.csv', rows(...SPANISH), rows(...FRENCH)],
    ['a list of two', 'export.csv', rows(...SPANISH.slice(0, 2)), rows(...FRENCH.slice(0, 2))],
    ['a list with numbered rows', 'export.csv', numbered(SPANISH), numbered(FRENCH)],
    ['an Anki deck', 'export.apkg', anki(['a', 'Export', 'dog', 'perro']), anki(['b', 'Export', 'dog', 'chien'])],
    ['a quiz', 'export.gift', gift(['Sun?', 'star'], ['Moon?', 'rock']), gift(['Oak?', 'tree'], ['Cod?', 'fish'])],
    ['a note with block ids', 'export.md', 'Sun::star ^q1\n\nMoon::rock ^q2', 'Oak::tree ^q1\n\nCod::fish ^q2'],
    ['a note of prose', 'export.md', 'Stars burn hydrogen for ages.', 'Oaks shed their leaves late.'],
  ])('is another deck, and each is found again: %s', async (_, name, first, second) => {
    const v = vault();
    await bring(v, name, first);
    const before = v.read('kb/export.md');
    expect(await bring(v, name, second)).toMatchObject({
      nodes: 1,
      updated: 0,
      preview: expect.stringContaining('give --into export.'),
    });
    expect(v.read('kb/export.md')).toBe(before);
    expect(v.read('kb/export-2.md')).toMatch(/# export 2/i);
    for (const content of [first, second]) expect((await bring(v, name, content)).proposal).toBeNull();
  });

  it('mends only its own cards, even one that both had', async () => {
    const v = vault();
    for (const list of [SPANISH, FRENCH]) await bring(v, 'export.csv', rows(...list));
    const spanish = v.read('kb/export.md');
    const mended = rows(...FRENCH)
      .replace('le chat', 'le matou')
      .replace('no,no', 'no,non');
    expect(await bring(v, 'export.csv', mended)).toMatchObject({ nodes: 0, cards: 1, updated: 1, skipped: [] });
    expect(v.read('kb/export.md')).toBe(spanish);
    expect(v.read('kb/export-2.md')).toMatch(/cat::le matou.*no::non/s);
  });

  it('joins the first when --into says so', async () => {
    const v = vault();
    await bring(v, 'export.csv', rows(...SPANISH));
    expect(await bring(v, 'export.csv', rows('sun,el sol'), '--into', 'export')).toMatchObject({ nodes: 0, cards: 1 });
  });
});

describe('the same list', () => {
  const many = Array.from({ length: 20 }, (_, at) => `word ${at},palabra ${at}`);

  it.each([
    ['grown to four times its size', 'export.csv', [...SPANISH, ...many], { cards: 20, updated: 0 }],
    ['grown and downloaded again', 'export (1).csv', [...SPANISH, ...many], { cards: 20, updated: 0 }],
    ['cut down and mended', 'export.csv', ['dog,el can', 'cat,el gato'], { cards: 0, updated: 1 }],
    ['with every answer added to', 'export.csv', SPANISH.map((row) => `${row} (es)`), { cards: 0, updated: 6 }],
    ['renamed and mended', 'spanish.csv', SPANISH.with(0, 'dog,can'), { cards: 0, updated: 1 }],
  ])('is recognised when %s', async (_, name, list, counts) => {
    const v = vault();
    await bring(v, 'export.csv', rows(...SPANISH));
    expect(await bring(v, name, rows(...list))).toMatchObject({ nodes: 0, ...counts });
  });

  it('is recognised when the learner has rewritten every card', async () => {
    const v = vault();
    await bring(v, 'export.csv', rows(...SPANISH));
    v.write('kb/export.md', v.read('kb/export.md').replace(/::.*/g, '::mine'));
    expect(await bring(v, 'export.csv', rows(...SPANISH, 'sun,el sol'))).toMatchObject({ nodes: 0, cards: 1 });
  });

  it('is recognised when all its columns are read in another order', async () => {
    const v = vault();
    const text = '青,あお,blue\n赤,あか,red\n白,しろ,white\n黒,くろ,black\n';
    await bring(v, 'export.csv', text);
    expect(await bring(v, 'export.csv', text, '--columns', '1,3,2')).toMatchObject({ nodes: 0, updated: 4 });
  });
});

describe('a renamed or moved Anki deck', () => {
  const first = anki(['a', 'Geo::Oceania', 'Australia', 'Sydney'], ['b', 'Geo::America', 'Peru', 'Lima']);
  const second = (oceania = 'Geo::Oceania', america = 'Geo::America') =>
    anki(
      ['a', oceania, 'Capital of Australia', 'Canberra'],
      ['b', america, 'Peru', 'Lima'],
      ['c', oceania, 'Fiji', 'Suva'],
      ['d', oceania, 'Samoa', 'Apia'],
    );
  const MENDED = /Capital of Australia::Canberra \^\w+\n\nFiji::Suva \^\w+\n\nSamoa/;
  async function expectInPlace(v: TestVault, source: Uint8Array, note: string) {
    expect(await bring(v, 'b.apkg', source)).toMatchObject({ nodes: 0, cards: 2, updated: 1, skipped: [] });
    expect(v.read(note)).toMatch(MENDED);
    expect(await bring(v, 'b.apkg', source)).toMatchObject({ proposal: null, skipped: [] });
    expect(await bring(v, 'a.apkg', first)).toMatchObject({ nodes: 0, cards: 0, updated: 1 });
  }
  async function imported() {
    const v = vault();
    await bring(v, 'a.apkg', first);
    return v;
  }

  it.each([
    ['World::Oceania', 'World::America'],
    ['Geo::Pacific', 'Geo::America'],
    ['World::Pacific', 'World::Andes'],
    ['School::Geo::Oceania', 'School::Geo::America'],
    ['Geo::America::Oceania', 'Geo::America'],
    ['Oceania', 'Geo::America'],
  ])('is updated in place as %s and %s', async (oceania, america) => {
    await expectInPlace(await imported(), second(oceania, america), 'kb/geo/oceania.md');
  });

  it('gets its new subdeck under the old top', async () => {
    const v = await imported();
    await bring(v, 'b.apkg', anki(['a', 'World::Pacific', 'Australia', 'Sydney'], ['e', 'World::Asia', 'Laos', 'x']));
    await bring(v, 'c.apkg', anki(['f', 'Geo::Africa', 'Mali', 'Bamako']));
    expect([v.has('kb/geo/asia.md'), v.has('kb/geo/africa.md')]).toEqual([true, true]);
  });

  it('is found after `move`, with its old top deleted', async () => {
    const v = await imported();
    await v.ok(['move', 'oceania', '--to', 'mine', '--root', '--yes']);
    fs.rmSync(v.path('kb/geo.md'));
    await expectInPlace(v, second('World::Pacific', 'World::America'), 'kb/mine.md');
  });

  it("is found when its cards were pasted into the learner's own note", async () => {
    const v = await imported();
    v.write('kb/mine.md', `# Mine\n\n## Cards\n\n${/Australia.*/.exec(v.read('kb/geo/oceania.md'))}\n`);
    fs.rmSync(v.path('kb/geo/oceania.md'));
    await expectInPlace(v, second('World::Pacific', 'World::America'), 'kb/mine.md');
  });

  it('is found in a collection of decks that were imported one by one', async () => {
    const v = await imported();
    await bring(v, 'bio.apkg', anki(['x', 'Bio', 'Oak', 'bush']));
    const all = anki(
      ['a', 'Geo::Oceania', 'Australia', 'Canberra'],
      ['x', 'Bio', 'Oak', 'tree'],
      ['y', 'Bio', 'Cod', 'fish'],
    );
    expect(await bring(v, 'all.apkg', all)).toMatchObject({ nodes: 0, cards: 1, updated: 2 });
    expect(v.read('kb/bio.md')).toMatch(/Oak::tree.*Cod::fish/s);
    expect(await bring(v, 'bio.apkg', anki(['x', 'Bio', 'Oak', 'a tree']))).toMatchObject({ updated: 1 });
  });
});
