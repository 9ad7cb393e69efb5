import { describe, expect, it } from 'vitest';
import { type TestVault, vault } from '../vault.ts';

const WORDS = 'Front,Back\nsun,a stra\nmoon,a satellite\nCaptial of Peru,Lima\nmars,a planet\n';
const NOTE = 'kb/words.md';

function bring(v: TestVault, text: string, more: string[] = [], name = 'words.csv') {
  v.write(`inbox/${name}`, text);
  return v.json(['import', `inbox/${name}`, '--yes', ...more]);
}

async function imported(text = WORDS, name?: string) {
  const v = vault();
  await bring(v, text, [], name);
  return v;
}

const edit = (v: TestVault, from: string, to: string) => v.write(NOTE, v.read(NOTE).replace(from, to));

describe('importing again', () => {
  it('updates a mended question or answer in place, beside a new card, and one undo takes it back', async () => {
    const v = await imported();
    const before = v.read(NOTE);
    const reply = await bring(v, `${WORDS.replace('stra', 'star').replace('Captial', 'Capital')}venus,hot\n`);
    expect(reply).toMatchObject({ cards: 1, updated: 2, known: 2, skipped: [] });
    expect(reply.preview).toContain('sun → a stra\n  becomes sun → a star');
    expect(v.read(NOTE)).toContain(
      'sun::a star\n\nmoon::a satellite\n\nCapital of Peru::Lima\n\nmars::a planet\n\nvenus::hot',
    );
    await v.json(['undo']);
    expect(v.read(NOTE)).toBe(before);
  });

  it('keeps the history of an updated card', async () => {
    const v = await imported('Front,Back\nsun,a stra\n');
    await v.json(['proctor', 'start', 'words', '--practice', '--no-fresh']);
    await v.json(['proctor', 'next']);
    await v.json(['proctor', 'skip']);
    await v.json(['proctor', 'finish', '--yes']);
    await bring(v, 'Front,Back\nsun,a star\n');
    const [card] = (await v.json(['show', 'words'])).cards;
    expect(card.back).toBe('a star');
    expect((await v.json(['progress'])).open_mistakes).toMatchObject([{ question: expect.stringContaining(card.id) }]);
  });

  it('follows the source back to an earlier wording', async () => {
    const v = await imported();
    await bring(v, WORDS.replace('stra', 'star'));
    expect(await bring(v, WORDS)).toMatchObject({ cards: 0, updated: 1 });
  });

  it('brings back no deleted card, even a mended one, until it is asked to', async () => {
    const v = await imported();
    edit(v, 'sun::a stra\n', '');
    for (const text of [WORDS, WORDS.replace('stra', 'star')]) {
      expect(await bring(v, text)).toMatchObject({
        proposal: null,
        skipped: [{ why: expect.stringMatching(/deleted.*--restore/) }],
      });
    }
    expect(await bring(v, WORDS, ['--restore'])).toMatchObject({ cards: 1 });
  });

  it("keeps the learner's wording, whether or not the source changed too", async () => {
    const v = await imported();
    edit(v, 'a stra', 'our star');
    const mended = WORDS.replace('stra', 'star');
    for (const text of [WORDS, mended]) expect(await bring(v, text)).toMatchObject({ proposal: null, cards: 0 });
    expect(await bring(v, mended, ['--restore'])).toMatchObject({ cards: 0, updated: 1 });
    expect(v.read(NOTE)).not.toContain('our star');
  });

  it('takes a card with an id for the same, however it is reworded', async () => {
    const v = await imported('Front,Back,GUID\nsun,star,abcdefgh1\nmoon,rock,abcdefgh2\n');
    expect(await bring(v, 'Front,Back,GUID\nsol,estrella,abcdefgh1\nmoon,cheese,abcdefgh3\n')).toMatchObject({
      cards: 1,
      updated: 1,
    });
    expect(v.read(NOTE)).toMatch(/sol::estrella \^\w+\n\nmoon::rock/);
  });

  it('adds a column to the cards that lacked it, and a gap to a cloze', async () => {
    const v = await imported('Front,Back\n山,mountain\n{{c1::Lima}} is in Peru,\n');
    const text = 'Front,Back,Reading\n山,mountain,やま\n{{c1::Lima}} is in {{c2::Peru}},,\n';
    expect(await bring(v, text)).toMatchObject({ cards: 0, updated: 3 });
    expect(v.read(NOTE)).toContain('山::mountain\n\n> [!extra]\n> Reading: やま\n\n==Lima== is in ==Peru==');
    expect(await bring(v, text)).toMatchObject({ proposal: null });
  });

  it('updates an item in its bank, under the same id', async () => {
    const v = await imported('Front,Back\nsun,"a\n\nstra"\n');
    const [{ id }] = JSON.parse(v.read('problems/bank/words.json'));
    await bring(v, 'Front,Back\nsun,"a\n\nstar"\n');
    expect(JSON.parse(v.read('problems/bank/words.json'))).toMatchObject([{ id, answer: 'a\n\nstar' }]);
  });

  it('takes another file of the same name for other cards', async () => {
    const v = await imported();
    expect(await bring(v, 'Front,Back\nsun,a newspaper\ntimes,another\npost,a third\n')).toMatchObject({
      cards: 3,
      updated: 0,
    });
  });

  it('knows a card that came in without its heading', async () => {
    const v = await imported('Moons?::2\n', 'words.md');
    expect(await bring(v, '## Mars\nMoons?::2\n', [], 'words.md')).toMatchObject({ cards: 0, updated: 0, known: 1 });
  });

  it.each([
    ['its options', 'Italy?\nA. Oslo\nB. Rome\nANSWER: A\n', 'Italy?\nA. Oslo\nB. Roma\nC. Bern\nANSWER: B\n'],
    ['its heading', '## Cells\nQ: Size?\nA: Tiny\n', '## Life and its parts\nQ: Size?\nA: Tiny\n'],
  ])('knows a card when the source has changed %s', async (_, before, after) => {
    expect(await bring(await imported(before, 'words.md'), after, [], 'words.md')).toMatchObject({
      cards: 0,
      updated: 1,
    });
  });

  it('says when cards would only swap their columns', async () => {
    const text = '青,あお,blue\n';
    expect((await bring(await imported(text), text, ['--columns', '1,3,2'])).preview).toContain('only swap');
  });

  it('names a damaged record', async () => {
    const v = await imported();
    v.write('log/imports/words.json', '[');
    const { stderr } = await v.run(['import', 'inbox/words.csv']);
    expect(stderr).toMatch(/words.json, the record of an earlier import, is damaged/);
  });
});

describe('going back to Anki', () => {
  it("keeps a note's id and type, and takes other types' names from the flag", async () => {
    const v = await imported('#guid column:1\n#notetype column:2\nq9;x:Ab\tEinfach\tSonne\tsun\n', 'words.txt');
    v.write(NOTE, `${v.read(NOTE)}\nDer ==Mond==\n`);
    const { text } = await v.json(['export', '--format', 'anki', '--note-types', 'A,B,Lückentext']);
    expect(text).toMatch(/^"q9;x:Ab"\tEinfach\t.*\nls\w+\tLückentext\t/m);
  });
});

it('a highlight or a Logseq property that was no card becomes none in a vault that reads whole notes', async () => {
  const v = vault({ 'lstack.yaml': 'layout:\n  cards: note\n' });
  v.write('inbox/pages/sky.md', 'shape:: round\n\n- Sun #card\n\t- star\n- A ==long== walk, `a ==b== c`');
  await v.json(['import', 'inbox', '--yes']);
  expect((await v.json(['show', 'sky'])).cards).toMatchObject([{ front: 'Sun' }]);
  expect(v.read('kb/inbox/pages/sky.md')).toContain('A <mark>long</mark> walk, `a ==b== c`');
});
