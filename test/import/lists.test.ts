import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { aiken } from '../../src/import/formats/aiken.ts';
import { csv } from '../../src/import/formats/csv.ts';
import { gift } from '../../src/import/formats/moodle/gift.ts';
import { xlsx } from '../../src/import/formats/xlsx.ts';
import { FORMATS } from '../../src/import/formats.ts';
import { fileSource, questionsIn } from './source.ts';

const list = (text: string, choices = {}) => questionsIn(csv, fileSource('set.txt', text), choices);
const formatOf = (name: string, text: string) => FORMATS.find((one) => one.recognises(fileSource(name, text)))?.name;
const LAND = [
  ['fjord', 'a long, narrow inlet'],
  ['mesa', 'a flat-topped hill'],
  ['atoll', 'a ring of coral'],
];

describe('a list', () => {
  it.each(['---', ' - ', ': ', ' = ', '\t', ',', ';', ' — ', '@@'])('is parted at %j', async (separator) => {
    expect((await list(LAND.map((sides) => sides.join(separator)).join('\n'))).asked).toEqual(LAND);
  });

  it('says which separator it guessed, and takes the ones that are given', async () => {
    expect((await list('a---b, c\nd---e')).said).toMatch(/"---".*--separator/);
    const given = { separator: 'x', card_separator: '\\n\\n' };
    expect((await list('axb\nc\n\ndxe', given)).asked).toEqual([
      ['a', 'b\nc'],
      ['d', 'e'],
    ]);
  });

  it('keeps a definition of several lines whole, and says so', async () => {
    const { asked, said } = await list('Colours\tred\nblue\nPlanet\tMars\n');
    expect(asked).toEqual([
      ['Colours', 'red\nblue'],
      ['Planet', 'Mars'],
    ]);
    expect(said).toMatch(/line 2.*--card-separator/);
  });

  it('shows further columns after the answer, or as --columns has them', async () => {
    const text = 'expression,reading,meaning\n山,やま,mountain\n';
    expect((await list(text)).asked).toEqual([['山', 'mountain', 'reading: やま']]);
    expect((await list(text, { columns: 'meaning,2' })).asked).toEqual([['mountain', 'やま']]);
    await expect(list(text, { columns: 'kanji,2' })).rejects.toThrow(/kanji/);
  });
});

describe('a table of choices', () => {
  const ITALY = 'Italy?\nA. Oslo\nB. Rome\nC. Bern';

  it('takes numbers for places when some row has no such option, and says so', async () => {
    const { asked, said } = await list(
      'Question,Option 1,Option 2,Option 3,Answer\n1+2?,2,3,4,2\nItaly?,Oslo,Rome,Bern,2',
    );
    expect(asked).toEqual([
      ['1+2?\nA. 2\nB. 3\nC. 4', 'B. 3'],
      [ITALY, 'B. Rome'],
    ]);
    expect(said).toContain("an option's place, counted from 1");
  });

  it.each([
    ['no header', 'Italy?,Oslo,Rome,Bern,B\nNorway?,Oslo,Rome,Bern,A'],
    ['its options in one cell', 'question,options,answer\nItaly?,Oslo|Rome|Bern,B'],
    ['a key that names a column', 'Question,Option A,Option B,Option C,Answer\nItaly?,Oslo,Rome,Bern,Option B'],
  ])('can have %s', async (_, text) => {
    expect((await list(text)).asked[0]).toEqual([ITALY, 'B']);
  });

  it('is no list of words whose first column is a level', async () => {
    expect((await list('N5,青,blue\nN5,赤,red\nN5,白,white')).asked[0]).toEqual(['青', 'blue', 'N5']);
  });
});

describe('a question bank', () => {
  const AIKEN = 'At rest, which is a gas?\nA. Iron\nB) Neon\nANSWER: B\n\nWhich is odd?\nA. 1\nB. 2\nANSWER: F\n';
  const GIFT =
    '// Sky\n$CATEGORY: Sky/Stars\n\n::One:: Which, of these, shines? {=Sun ~Moon}\n\nMars is red.{T}\n\nTwo and two? {#4}\n\nBroken {=a\n';

  it('is known by its content, whatever its ending', () => {
    expect([formatOf('a.csv', AIKEN), formatOf('a.md', GIFT), formatOf('a.txt', 'set\t{a, b}')]).toEqual([
      'aiken',
      'gift',
      'csv',
    ]);
  });

  it('in Aiken gives choices, and lists one whose key is no option', async () => {
    const { asked, said } = await questionsIn(aiken, fileSource('a.txt', AIKEN));
    expect(asked).toEqual([['At rest, which is a gas?\nA. Iron\nB. Neon', 'B. Neon']]);
    expect(said).toMatch(/^line 6/);
  });

  it('in GIFT gives each kind of question, and lists a broken one', async () => {
    const { asked, items, said } = await questionsIn(gift, fileSource('a.gift', GIFT));
    expect(asked[0]).toEqual(['Which, of these, shines?\nA. Sun\nB. Moon', 'A. Sun']);
    expect(asked.length + items.length).toBe(3);
    expect(said).toMatch(/line 10/);
  });
});

function workbook(sheets: Record<string, (string | number)[][]>): Uint8Array {
  const files: Record<string, Uint8Array> = {};
  const add = (path: string, xml: string) => Object.assign(files, { [`xl/${path}`]: Buffer.from(xml) });
  const schema = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const names = Object.keys(sheets);
  const listed = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`);
  add('workbook.xml', `<workbook xmlns:r="${schema}"><sheets>${listed.join('')}</sheets></workbook>`);
  const links = names.map(
    (_, at) => `<Relationship Id="s${at}" Type="${schema}/worksheet" Target="worksheets/sheet${at}.xml"/>`,
  );
  add('_rels/workbook.xml.rels', `<Relationships>${links.join('')}</Relationships>`);
  Object.values(sheets).forEach((rows, at) => {
    const cell = (value: string | number, place: string) =>
      typeof value === 'number'
        ? `<c r="${place}"><v>${value}</v></c>`
        : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
    const xml = rows.map(
      (row, y) => `<row r="${y + 1}">${row.map((value, x) => cell(value, 'ABC'[x] + (y + 1))).join('')}</row>`,
    );
    add(`worksheets/sheet${at}.xml`, `<worksheet><sheetData>${xml.join('')}</sheetData></worksheet>`);
  });
  return zipSync(files);
}

describe('a workbook', () => {
  it('gives a branch for each sheet that has cards', async () => {
    const bytes = workbook({
      Land: [['Term', 'Definition'], ...LAND],
      Sums: [['0.1 + 0.2', 0.30000000000000004]],
      Empty: [],
    });
    const { topics, asked } = await questionsIn(xlsx, fileSource('book.xlsx', bytes));
    expect(topics.map(({ path }) => path)).toEqual([[], ['Land'], ['Sums']]);
    expect(asked).toEqual([...LAND, ['0.1 + 0.2', '0.3']]);
  });

  it('is refused by name when it is damaged', async () => {
    await expect(questionsIn(xlsx, fileSource('book.xlsx', 'PK nonsense'))).rejects.toThrow(/book.xlsx/);
  });
});
