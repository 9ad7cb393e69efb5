import { cardsToExport } from '../cards.ts';
import { clozeCell } from '../cloze-marks.ts';
import type { Export, Exported, ExportSource } from '../format.ts';
import { spreadsheetOf } from '../spreadsheet.ts';

export const csvExport: Export = {
  name: 'csv',
  extensions: ['.csv'],
  unit: 'card',
  advice: 'It opens in any spreadsheet, and `lstack import` reads it back.',
  write,
};

function write(source: ExportSource): Exported {
  const { cards, skipped } = cardsToExport(source);
  const hasExtras = cards.some(({ form, extra }) => form !== 'cloze' && extra !== '');
  const rows = cards.map((card) => [
    ...(card.form === 'cloze' ? [clozeCell(card.pieces), card.extra] : [card.front, card.back]),
    card.form,
    card.deck.join('::'),
    card.tags.join(' '),
    card.guid,
    ...(hasExtras ? [card.form === 'cloze' ? '' : card.extra] : []),
  ]);
  const text = spreadsheetOf([
    ['Front', 'Back', 'Type', 'Deck', 'Tags', 'GUID', ...(hasExtras ? ['Extra'] : [])],
    ...rows,
  ]);
  return { text, count: rows.length, skipped };
}
