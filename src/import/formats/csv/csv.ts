import { someOf } from '../../../core/counted.ts';
import { LstackError } from '../../../core/errors.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { piecesOfCell } from '../../../export/cloze-marks.ts';
import { unguarded } from '../../../export/spreadsheet.ts';
import { letterOf } from '../../../quiz/marking/choice.ts';
import type { Deck, ForeignCard } from '../../deck.ts';
import type { Format, Reading, Source } from '../../format.ts';
import { stemOf } from '../../source-files.ts';
import { type CardInDeck, deckPath, type Row, rowsOf, separatorOf, tagList, topicsOf } from '../table/rows.ts';
import { hasLostCharacters, LOST_CHARACTERS, tableText } from '../table/text.ts';
import { type Columns, isHeader, plainName, type Table, tableOf } from './columns.ts';

export const csv: Format = {
  name: 'csv',
  label: 'CSV or TSV table',
  recognises: ({ kind, name }) => kind === 'file' && /\.(?:csv|tsv|tab|txt)$/i.test(name),
  read: async (source, reading) => readCsv(source, reading),
};

const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/i;
const TWO_WAY = /two.way|both|revers/i;
const CARD_TYPE = /^$|one.way|basic|cloze|two.way|both|revers/i;
const OF_ANSWERS = ['verdict', 'review rating'];
const QUOTED_CHARACTERS = 40;
const FEWEST_ON_ONE_LINE = 3;

function readCsv(source: Source, { encoding }: Reading): Deck {
  const { text, assumed } = tableText(source, encoding);
  const table = tableOf(rowsIn(text));
  const { titles, header, body, columns } = table;
  if ((header ?? body[0])?.cells.some((cell) => OF_ANSWERS.includes(plainName(cell))) && table.filled.length > 2) {
    throw new LstackError(
      'unreadable',
      `${source.name} is a log of answers, and holds no cards. Import the deck itself.`,
    );
  }
  const filed: CardInDeck[] = [];
  const skipped = titles.map((row) => skip(row, 'it stands above the header'));
  for (const row of body) {
    const isRepeatedHeader = row.cells.join('\n') === header?.cells.join('\n');
    const card = isRepeatedHeader ? 'it repeats the header' : cardOf(row, columns);
    if (typeof card === 'string') skipped.push(skip(row, card));
    else filed.push({ deck: columns.decks.flatMap((place) => deckPath(cellOf(row, place))), card });
  }
  if (filed.length === 0) {
    const [first] = skipped.slice(titles.length);
    const cause = first ? ` (${first.where}: ${first.why})` : '';
    const wanted = 'a question and an answer in each row, parted by a comma, a semicolon or a tab';
    throw new LstackError('unreadable', `${source.name} holds no cards${cause}. Expected ${wanted}.`);
  }
  const first = header === null ? body.find(({ line }) => filed[0]?.card.where === `line ${line}`) : undefined;
  if (first) {
    const way = 'If it is a header, rename its columns to Front and Back';
    assumed.push(`No header was recognised, so ${placeOf(first)} is the first card. ${way}.`);
  }
  return {
    ...topicsOf(filed, stemOf(source.name)),
    media: [],
    skipped: [...skipped, ...unusedColumns(table)],
    assumed,
  };
}

function rowsIn(text: string): Row[] {
  const [firstLine = ''] = text.split('\n', 1);
  const declared = SEPARATOR_LINE.exec(firstLine)?.[1];
  if (declared) return rowsOf(text.slice(firstLine.length), declared);
  return rowsOfOneLine(text.trim()) ?? rowsOf(text, separatorOf(text, isHeader));
}

/** Quizlet can part its cards by semicolons, with no line end and no quotes. */
function rowsOfOneLine(text: string): Row[] | null {
  if (text.includes('\n')) return null;
  const separator = text.includes('\t') ? '\t' : ',';
  const cards = text.replace(/;$/, '').split(';');
  if (cards.length < FEWEST_ON_ONE_LINE || !cards.every((card) => card.includes(separator))) return null;
  return cards.map((card) => {
    const at = card.indexOf(separator);
    return { line: 1, cells: [card.slice(0, at), card.slice(at + 1)] };
  });
}

/** The card, or why the row is none. */
function cardOf(row: Row, columns: Columns): ForeignCard | string {
  const cell = (place: number): string => cellOf(row, place);
  const [front, back, type, guid] = [cell(columns.front), cell(columns.back), cell(columns.type), cell(columns.guid)];
  if (hasLostCharacters([front, back])) return LOST_CHARACTERS;
  const tags = columns.tags.flatMap((place) => tagList(cell(place)));
  const about = { where: `line ${row.line}`, ...(guid && { guid }), ...(tags.length > 0 && { tags }) };
  const pieces = /^(?:one|two)-way$/.test(type) ? null : piecesOfCell(front);
  if (pieces) return { ...about, form: 'cloze', pieces, ...(back && { extra: back }) };
  if (front === '' || back === '') return `it has no ${front === '' ? 'question' : 'answer'}`;
  const options = columns.options.flatMap((place, index) =>
    cell(place) === '' ? [] : `${letterOf(index)}. ${cell(place)}`,
  );
  return { ...about, form: TWO_WAY.test(type) ? 'two-way' : 'one-way', front: [front, ...options].join('\n'), back };
}

/** `="007"` is how some programs keep Excel from making a number of text. */
function cellOf({ cells }: Row, place: number): string {
  return unguarded((cells[place] ?? '').trim().replace(/^="([^"]*)"$/, '$1'));
}

function unusedColumns({ header, body, filled, columns }: Table): Skipped[] {
  const used = new Set(Object.values(columns).flat());
  if (body.some((row) => !CARD_TYPE.test(cellOf(row, columns.type)))) used.delete(columns.type);
  return filled.flatMap((place): Skipped[] => {
    if (used.has(place)) return [];
    const numbers = body.filter((row) => cellOf(row, place) !== '').map(({ line }) => String(line));
    const heading = header?.cells[place]?.trim();
    const lines = `${numbers.length > 1 ? 'lines' : 'line'} ${someOf(numbers, 5)}`;
    const advice = heading ? '' : '. If it is the rest of an answer, put that answer in quotes';
    return [
      {
        where: `column ${place + 1}${heading ? ` (${heading})` : ''}, ${lines}`,
        why: `it is not a question, answer, deck or tags column${advice}`,
      },
    ];
  });
}

function skip(row: Row, why: string): Skipped {
  return { where: placeOf(row), why };
}

function placeOf({ line, cells }: Row): string {
  const text = cells.join(' ').replace(/\s+/g, ' ').trim();
  const start = text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS).toWellFormed()}…` : text;
  return `line ${line}, "${start}"`;
}
