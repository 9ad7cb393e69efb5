import { LstackError } from '../../core/errors.ts';
import type { Skipped } from '../../core/model/finding.ts';
import type { Deck } from '../deck.ts';
import type { Format, Reading, Source } from '../format.ts';
import { loneBytes, stemOf } from '../source-files.ts';
import { limitOf, refuseManyRows, tooLarge } from './table/limits.ts';
import { type CardInDeck, topicsOf } from './table/rows.ts';
import type { Sheet } from './workbook/sheets.ts';

export const xlsx: Format = {
  name: 'xlsx',
  label: 'Excel workbook',
  recognises: ({ kind, name }) => kind === 'file' && /\.(?:xls[xm]?|ods|numbers)$/i.test(name),
  read: readWorkbook,
};

async function readWorkbook(source: Source, { columns }: Reading): Promise<Deck> {
  const sheets = (await sheetsIn(source)).filter(({ rows }) => rows.length > 0);
  refuseManyRows(
    source.name,
    sheets.flatMap(({ rows }) => rows),
  );
  const { cardsInSheet } = await import('./workbook/cards.ts');
  const filed: CardInDeck[][] = [];
  const skipped: Skipped[] = [];
  const assumed: string[] = [];
  for (const sheet of sheets) {
    const place = `sheet ${JSON.stringify(sheet.name)}`;
    const within = (where: string): string => `${place}, ${where.replace(/\bline(?=s? \d)/, 'row')}`;
    if (sheet.isHidden) {
      skipped.push({ where: place, why: 'it is hidden. To import it, unhide it' });
      continue;
    }
    const table = cardsInSheet(sheet, columns);
    if (table.filed.length === 0) {
      skipped.push({ where: place, why: `it ${table.whyNone}` });
      continue;
    }
    filed.push(
      table.filed.map(({ deck, card }) => ({
        deck: [sheet.name, ...deck],
        card: { ...card, where: within(card.where) },
      })),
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
  const { readSheets } = await import('./workbook/sheets.ts');
  const { zipEntries } = await import('../zip.ts');
  try {
    const parts = [...(await zipEntries(bytes))].filter(([name]) => /\.(?:xml|rels)$/.test(name));
    if (parts.reduce((sum, [, { size }]) => sum + size, 0) <= limitOf('MB of cells') * 2 ** 20)
      return readSheets(new Map(parts));
  } catch {
    const way = 'Save a copy as .xlsx with no password, or as "CSV UTF-8"';
    throw new LstackError('unreadable', `${source.name} is damaged, locked, or no .xlsx workbook. ${way}.`);
  }
  throw tooLarge(source.name, 'MB of cells');
}
