import { describe, expect, it } from 'vitest';
import type { Format } from '../../src/import/format.ts';
import { ankiText } from '../../src/import/formats/anki-text.ts';
import { csv } from '../../src/import/formats/csv.ts';
import { DEFAULT_CARD_SYNTAX } from '../../src/markdown/cards/syntax.ts';
import { fileSource, folderSource } from './source.ts';

async function read(format: Format, content: string | Uint8Array) {
  const deck = await format.read(fileSource('deck.txt', content), { syntax: DEFAULT_CARD_SYNTAX, progress() {} });
  const cards = deck.topics.flatMap((topic) => topic.cards);
  const sides = cards.map((card) => (card.form === 'cloze' ? card.pieces : [card.front, card.back]));
  return { ...deck, cards, sides, left: deck.skipped.map(({ where, why }) => `${where}: ${why}`) };
}

describe('a spreadsheet', () => {
  it.each<[string, string | Uint8Array]>([
    ['no header', 'été,"1,50"\nagent,007'],
    ['semicolons', 'été;1,50\r\nagent;007\r\n'],
    ['tabs and old line ends', 'Term\tMeaning\rété\t1,50\ragent\t007'],
    ['a declared separator', '\uFEFFsep=|\nété|1,50\nagent|007'],
    [
      'titles, empty rows and columns',
      'My deck;;;\nMade;2024;;\n;;;\n;ANSWER;;Question \n;1,50;;été\n;;;\n;007;;agent',
    ],
    ['languages as its header', 'French;English\nété;1,50\nagent;="007"'],
    ['headings of two words', 'Question number;French word;Model answer\n7;été;1,50\n9;agent;007'],
    ['numbered rows', '1;été;1,50\n2;agent;007'],
    ['a space before each quote', 'front, back\nété, "1,50"\nagent, "007"'],
    ['UTF-16', Buffer.from('\uFEFFété\t1,50\r\nagent\t007', 'utf16le')],
    ['Windows-1252', Buffer.from('Frage;Antwort\nété;1,50\nagent;007', 'latin1')],
  ])('is read with %s', async (_, content) => {
    expect((await read(csv, content)).sides).toEqual([
      ['été', '1,50'],
      ['agent', '007'],
    ]);
  });

  it('is read in Windows-1251', async () => {
    const bytes = Buffer.from('milk,\xec\xee\xeb\xee\xea\xee\nwater,\xe2\xee\xe4\xe0', 'latin1');
    expect((await read(csv, bytes)).sides).toEqual([
      ['milk', 'молоко'],
      ['water', 'вода'],
    ]);
  });

  it('keeps a first card that looks a little like a header', async () => {
    expect((await read(csv, 'question,Frage\nback,Rücken')).cards).toHaveLength(2);
  });

  it("is read from Quizlet's one line of cards parted by semicolons", async () => {
    expect((await read(csv, 'a,one;b,two, too;c,three;')).sides).toEqual([
      ['a', 'one'],
      ['b', 'two, too'],
      ['c', 'three'],
    ]);
  });

  it('lets no stray quote swallow a row', async () => {
    const { sides } = await read(csv, '"open,a\n5" disk,b\n"Hi" she said,c\n"two\nlines",d');
    expect(sides).toEqual([
      ['"open', 'a'],
      ['5" disk', 'b'],
      ['"Hi" she said', 'c'],
      ['two\nlines', 'd'],
    ]);
  });

  it('lists half-empty rows by line', async () => {
    const { left } = await read(csv, 'Title\nQ,A,Page\n"a\nb",c,4\nlonely\n,orphan\nd,e,,more');
    expect(left).toEqual([
      'line 1, "Title": it stands above the header',
      'line 5, "lonely": it has no answer',
      'line 6, "orphan": it has no question',
    ]);
  });

  it('files cards by deck, with tags, types and choices', async () => {
    const head = 'Subject,Topic,Question,A,B,Correct answer,Tags,Type';
    const { title, topics } = await read(csv, `${head}\nBio,Cells,Which?,x,y,B,a b,\nBio,Genes,u,,,v,,reversed`);
    expect(title).toBe('Bio');
    expect(topics).toMatchObject([
      { path: ['Cells'], cards: [{ front: 'Which?\nA. x\nB. y', back: 'B', tags: ['a', 'b'] }] },
      { path: ['Genes'], cards: [{ form: 'two-way' }] },
    ]);
  });

  it.each([
    ['', /holds no cards/],
    ['Answer,Deck\nParis,Geo', /no question/],
    ['just\nwords', /line 1/],
    ['PK\x03\x04\0\0\0\0', /not text/],
    ['a,b\nc,d\0\n', /not text, as line 2 holds a NUL; expected none. Delete/],
    ['card_id,review_rating,review_time\n1,3,2024', /log of answers/],
  ])('is refused if it is %j', async (content, message) => {
    await expect(read(csv, content)).rejects.toThrow(message);
  });
});

describe("Anki's text", () => {
  it('is told from a plain table by its header or its HTML', () => {
    const texts = ['#separator:tab\na\tb', 'a\tb<br>c', 'a\tList<T>'];
    expect(texts.map((text) => ankiText.recognises(fileSource('a.txt', text)))).toEqual([true, true, false]);
  });

  it('carries note types, decks, tags and GUIDs', async () => {
    const { title, topics, left } = await read(
      ankiText,
      `#separator:Semicolon\n#html:true\n#tags:all\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:7
"#g";Basic (and reversed card);Top::Sub;<b>a</b>;b;;x y
h;Cloze;Top;{{c1::Rome::city}} fell;late;;
i;Basic (optional reversed card);Top;c;d;y;
j;Basic;Top;e;;;`,
    );
    expect(title).toBe('Top');
    const pieces = [{ number: 1, answer: 'Rome', hint: 'city' }, ' fell'];
    expect(topics).toMatchObject([
      { path: ['Sub'], cards: [{ guid: '#g', form: 'two-way', front: '**a**', tags: ['all', 'x', 'y'] }] },
      {
        path: [],
        cards: [
          { pieces, extra: 'late' },
          { form: 'two-way', back: 'd' },
        ],
      },
    ]);
    expect(left).toEqual([expect.stringMatching(/^line 11: .*no answer/)]);
  });

  it('finds the tags in the last column when an export miscounts them', async () => {
    const { cards } = await read(
      ankiText,
      '#guid column:1\n#notetype column:2\n#tags column:5\ng\tWord\ta\tb\tc\td\tnoun',
    );
    expect(cards).toMatchObject([{ front: 'a', back: 'b', extra: 'c\nd', tags: ['noun'] }]);
  });

  it('takes the tags from the column that a header names', async () => {
    const { cards } = await read(ankiText, '#separator:,\n#columns:Tags,Front,Back\n#deck:D\nt,a,b');
    expect(cards).toMatchObject([{ front: 'a', back: 'b', tags: ['t'] }]);
  });

  it('keeps text as text when it is not HTML, and a card that begins with #', async () => {
    const { sides } = await read(ankiText, '#separator:tab\t\n#html:false\t\n#include\t"<b>\n\\(x\\)"');
    expect(sides).toEqual([['#include', '\\<b>\n$x$']]);
  });
});

describe('the files beside an Anki text export', () => {
  it('become media if they are of a kind that an export names, and never otherwise', async () => {
    const deck = '#html:true\nsay\t[sound:a.aac][sound:b.mov][sound:c.txt]';
    const folder = folderSource('deck.txt', { 'deck.txt': deck, 'a.aac': 'x', 'b.mov': 'x', 'c.txt': 'x' });
    const { media } = await ankiText.read({ ...folder, kind: 'file' }, { syntax: DEFAULT_CARD_SYNTAX, progress() {} });
    expect(media.map(({ name }) => name)).toEqual(['a.aac', 'b.mov']);
  });
});
