import type { CellValue, Sheet } from 'read-excel-file/universal';
import { LstackError } from '../../core/errors.ts';
import type { Skipped } from '../../core/model/finding.ts';
import type { Deck } from '../deck.ts';
import type { Format, Reading, Source } from '../format.ts';
import { loneBytes, stemOf } from '../source-files.ts';
import { cardsInRows } from './table/cards.ts';
import { limitOf, refuseManyRows, tooLarge } from './table/limits.ts';
import { type CardInDeck, topicsOf } from './table/rows.ts';

export const xlsx: Format = {
  name: 'xlsx',
  label: 'Excel workbook',
  recognises: ({ kind, name }) => kind === 'file' && /\.(?:xls[xm]?|ods|numbers)$/i.test(name),
  read: readWorkbook,
};

/** As many digits as a spreadsheet shows. The file has 0.30000000000000004 for 0.3. */
const DIGITS = 15;

async function readWorkbook(source: Source, { columns }: Reading): Promise<Deck> {
  const sheets = (await sheetsIn(source))
    .map(({ sheet, data }) => ({
      sheet,
      rows: data
        .map((cells, at) => ({ line: at + 1, cells: cells.map(textOf) }))
        .filter(({ cells }) => cells.some(Boolean)),
    }))
    .filter(({ rows }) => rows.length > 0);
  refuseManyRows(
    source.name,
    sheets.flatMap(({ rows }) => rows),
  );
  const filed: CardInDeck[][] = [];
  const skipped: Skipped[] = [];
  const assumed: string[] = [];
  for (const { sheet, rows } of sheets) {
    const place = `sheet ${JSON.stringify(sheet)}`;
    const within = (where: string): string => `${place}, ${where.replace(/\bline(?=s? \d)/, 'row')}`;
    const isTable = rows.some(({ cells }) => cells.filter(Boolean).length > 1);
    const table = cardsInRows(rows, isTable ? columns : undefined);
    if (table.filed.length === 0) {
      skipped.push({ where: place, why: `it ${table.whyNone}` });
      continue;
    }
    filed.push(
      table.filed.map(({ deck, card }) => ({ deck: [sheet, ...deck], card: { ...card, where: within(card.where) } })),
    );
    skipped.push(...table.skipped.map(({ where, why }) => ({ where: within(where), why })));
    assumed.push(...table.assumed.map((said) => `In ${place}: ${said}`));
  }
  if (filed.length === 0) {
    const cause = skipped[0] ? `In ${skipped[0].where}, ${skipped[0].why}` : 'Its sheets are empty';
    throw new LstackError('unreadable', `${source.name} holds no cards. ${cause}.`);
  }
  // A single sheet is usually called "Sheet1", so it gets no branch of its own.
  const cards = filed.flat().map((one) => (filed.length > 1 ? one : { ...one, deck: one.deck.slice(1) }));
  return { ...topicsOf(cards, stemOf(source.name)), media: [], skipped, assumed };
}

async function sheetsIn(source: Source): Promise<Sheet[]> {
  const bytes = new Uint8Array(loneBytes(source) ?? []);
  const { default: readSheets } = await import('read-excel-file/universal');
  const { zipEntries } = await import('../zip.ts');
  try {
    const parts = [...(await zipEntries(bytes))].filter(([name]) => /\.(?:xml|rels)$/.test(name));
    if (parts.reduce((sum, [, { size }]) => sum + size, 0) <= limitOf('MB of cells') * 2 ** 20)
      return await readSheets(bytes.buffer);
  } catch {
    const way = 'Save a copy as .xlsx with no password, or as "CSV UTF-8"';
    throw new LstackError('unreadable', `${source.name} is damaged, locked, or no .xlsx workbook. ${way}.`);
  }
  throw tooLarge(source.name, 'MB of cells');
}

function textOf(cell: CellValue | null): string {
  if (cell instanceof Date)
    return cell
      .toISOString()
      .replace(/T00:00:00.000Z$|(?::00)?\.\d+Z$|^1899-12-3\dT/g, '')
      .replace('T', ' ');
  if (typeof cell === 'number') return String(Number(cell.toPrecision(DIGITS)));
  if (typeof cell === 'boolean') return cell ? 'True' : 'False';
  return (cell ?? '').replace(/\r\n?/g, '\n');
}
