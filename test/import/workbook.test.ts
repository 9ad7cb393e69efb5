import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { xlsx } from '../../src/import/formats/xlsx.ts';
import { vault } from '../vault.ts';
import { fileSource, questionsIn } from './source.ts';

const text = (words: string) => `<c t="inlineStr"><is><t>${words}</t></is></c>`;
const number = (value: number, style = 1) => `<c s="${style}"><v>${value}</v></c>`;
const row = (...cells: string[]) => `<row>${cells.join('')}</row>`;

function workbook(rows: string[], { format = 'General', book = '', around = '' } = {}) {
  const parts = {
    'xl/workbook.xml': `<workbook>${book}<sheets><sheet name="Facts" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': '<Relationships><Relationship Id="a" Target="/xl/a.xml"/></Relationships>',
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='${format}'/></numFmts><fonts><font/><font><b/></font><font><strike/></font></fonts><fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FF00FF00"/></patternFill></fill></fills><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/><xf fillId="1"/><xf fontId="1"/><xf fontId="2"/></cellXfs></styleSheet>`,
    'xl/a.xml': `<worksheet><sheetData>${rows.join('')}</sheetData>${around}</worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, Buffer.from(xml)])));
}

const read = (...given: Parameters<typeof workbook>) => questionsIn(xlsx, fileSource('a.xlsx', workbook(...given)));

describe("a workbook's cell", () => {
  it.each([
    ['0%', 0.78, '78%'],
    ['00000', 2134, '02134'],
    ['[h]:mm', 1.5, '36:00'],
    ['d mmmm yyyy', 45000, '15 March 2023'],
    ['_($* #,##0.00_)', 1234.5, '$1,234.50'],
    ['# ??/??', 1.5, '1 1/2'],
    ['0.0" km"', 42.195, '42.2 km'],
    ['General', 9780306406157, '9780306406157'],
  ])('comes as %s displays it', async (format, value, shown) => {
    expect((await read([row(text('It?'), number(value))], { format })).asked).toEqual([['It?', shown]]);
  });

  it('counts dates from 1904 if the workbook does, but not elapsed times', async () => {
    const rows = [row(text('Day?'), number(1, 2)), row(text('Span?'), number(1.5))];
    const { asked } = await read(rows, { format: '[h]:mm', book: '<workbookPr date1904="1"/>' });
    expect(asked.map(([, back]) => back)).toEqual(['1904-01-02', '36:00']);
  });

  it('keeps raised figures, and not the record of how a word was typed', async () => {
    const runs = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r><rPh><t>x</t></rPh>';
    expect((await read([row(text('Kilo?'), `<c t="inlineStr"><is>${runs}</is></c>`)])).asked).toEqual([
      ['Kilo?', '10³'],
    ]);
  });

  it("gives a formula's result, and names an error or a missing result", async () => {
    const { asked, said } = await read([
      row(text('1 = 1?'), '<c t="b"><f>1=1</f><v>1</v></c>'),
      row(text('1/0?'), '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>'),
      row(text('1+1?'), '<c><f>1+1</f></c>'),
    ]);
    expect(asked).toEqual([['1 = 1?', 'TRUE']]);
    expect(said).toMatch(/cell B2: it shows the error #DIV\/0!.*cell B3: its formula has no saved result/s);
  });

  it('stands in each row that it is merged over, and is left out of a hidden column', async () => {
    const rows = [row(text('owl'), text('x7'), text('bird')), row(text('wren'), text('x9'))];
    const { asked, said } = await read(rows, { around: '<col min="2" max="2" hidden="1"/><mergeCell ref="C1:C2"/>' });
    expect(asked.map(String)).toEqual(['owl,bird', 'wren,bird']);
    expect(said).toContain('column B: it is hidden');
  });

  it('has its conditional formatting named', async () => {
    const { said } = await read([row(text('owl'), text('bird'))], { around: '<conditionalFormatting sqref="A1"/>' });
    expect(said).toContain('conditional formatting: its rules are not applied');
  });

  it('corrects the cards that were read without formats, and they keep their history', async () => {
    const rows = ['Nitrogen', 'Oxygen', 'Argon', 'Neon'].map((gas, at) => row(text(gas), number((78 - at) / 100)));
    const v = vault();
    v.write('inbox/air.xlsx', workbook(rows));
    await v.json(['import', 'inbox/air.xlsx', '--yes']);
    await v.json(['proctor', 'start', 'air', '--practice', '--no-fresh']);
    await v.json(['proctor', 'next']);
    await v.json(['proctor', 'skip']);
    await v.json(['proctor', 'finish', '--yes']);
    v.write('inbox/air.xlsx', workbook(rows, { format: '0%' }));
    expect(await v.json(['import', 'inbox/air.xlsx', '--yes'])).toMatchObject({ cards: 0, updated: 4 });
    const { cards } = await v.json(['show', 'air']);
    expect(cards.map(({ back }) => back)).toEqual(['78%', '77%', '76%', '75%']);
    const [mistake] = (await v.json(['progress'])).open_mistakes;
    expect(cards.some(({ id }) => mistake.question.includes(id))).toBe(true);
  });
});

describe("a whole cell's styling", () => {
  const STYLES = { '.': 0, f: 3, b: 4, s: 5 };
  const said = async (...looks: string[]) => {
    const words = (line: number, at: number) => (line === 0 ? ['Question', 'Answer', 'Notes'][at] : `w${line}${at}`);
    const rows = looks.map((marks, line) =>
      row(
        ...[...marks].map((mark, at) =>
          text(`${words(line, at)}`).replace('<c', `<c s="${Reflect.get(STYLES, mark)}"`),
        ),
      ),
    );
    return (await read(rows)).said;
  };

  it.each([
    ['the fill of cells B2', ['bbb', '.f.', '..f', '.f.', '..f']],
    ['the bold of cell C3', ['...', 'f..', 'f.b', 'f..']],
    ['the strike-through of cells A3', ['...', '...', 'sss', '...']],
    ['the fill of cell B3', ['...', 'fff', '.f.', 'fff', '...']],
  ])('is named as %s', async (named, looks) => expect(await said(...looks)).toContain(named));

  it.each([
    ['a header', ['bfb', '...', '...']],
    ['bands', ['bbb', 'fff', '...', 'fff', '...']],
    ['a column', ['...', 'b.f', 'b.f', 'b.f']],
  ])('is not named for %s', async (_, looks) => expect(await said(...looks)).not.toContain('styling'));
});
