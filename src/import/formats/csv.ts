import { LstackError } from '../../core/errors.ts';
import type { Deck } from '../deck.ts';
import type { Format, Reading, Source } from '../format.ts';
import { stemOf } from '../source-files.ts';
import { cardsInRows } from './table/cards.ts';
import { refuseManyRows } from './table/limits.ts';
import { listRows } from './table/list.ts';
import { topicsOf } from './table/rows.ts';
import { tableText } from './table/text.ts';

export const csv: Format = {
  name: 'csv',
  label: 'CSV or TSV table',
  recognises: ({ kind, name }) => kind === 'file' && /\.(?:csv|tsv|tab|txt)$/i.test(name),
  read: async (source, reading) => readCsv(source, reading),
};

function readCsv(source: Source, reading: Reading): Deck {
  const decoded = tableText(source, reading.encoding);
  const list = listRows(decoded.text, reading, /\.csv$/i.test(source.name));
  refuseManyRows(source.name, list.rows);
  const { filed, skipped, assumed, whyNone } = cardsInRows(list.rows, reading.columns);
  if (filed.length === 0) {
    const way = whyNone.endsWith('row') ? ', parted by a comma, a semicolon, a tab or what --separator names' : '';
    throw new LstackError('unreadable', `${source.name} ${whyNone}${way}.`);
  }
  return {
    ...topicsOf(filed, stemOf(source.name)),
    media: [],
    skipped,
    assumed: [...decoded.assumed, ...list.assumed, ...assumed],
  };
}
