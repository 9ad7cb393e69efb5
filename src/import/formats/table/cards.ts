import { someOf } from '../../../core/counted.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { piecesOfCell } from '../../../export/cloze-marks.ts';
import { unguarded } from '../../../export/spreadsheet.ts';
import { letterOf } from '../../../quiz/marking/choice.ts';
import type { ForeignCard } from '../../deck.ts';
import { keyReader, optionsInCell, type RowChoice } from './choices.ts';
import { plainName, type Table, tableOf } from './columns.ts';
import { withMarkdownSides } from './markdown-columns.ts';
import { type CardInDeck, deckPath, type Row, tagList } from './rows.ts';
import { hasLostCharacters, LOST_CHARACTERS } from './text.ts';

/** An id that only numbers the rows, such as `card-12` or `word001`. */
const COUNTER = /^\D*[\W_0]\d+$/;

const TWO_WAY = /two.way|both|revers/i;
const CARD_TYPE = /^$|one.way|basic|cloze|two.way|both|revers/i;
const OF_ANSWERS = ['verdict', 'review rating'];
const QUOTED_CHARACTERS = 40;

interface TableCards {
  filed: CardInDeck[];
  skipped: Skipped[];
  assumed: string[];
  /** Why the table gave no card, worded to follow its name. */
  whyNone: string;
}

/**
 * A card for each row. `chosen` is the value of `--columns`. `plainRows` are the rows as releases before 1.2.0 read
 * them, if they differ. Those releases also guessed no header.
 */
export function cardsInRows(rows: readonly Row[], chosen: string | undefined, plainRows?: readonly Row[]): TableCards {
  const table = tableOf(withMarkdownSides(rows), chosen);
  const cards = cardsInTable(table, chosen);
  if (plainRows || table.isHeaderGuessed) {
    const { filed } = cardsInTable(tableOf(plainRows ?? rows, chosen, false), chosen);
    const former = new Map(filed.map(({ card }) => [card.where, card]));
    for (const { card } of cards.filed) card.former = former.get(card.where);
  }
  return cards;
}

function cardsInTable(table: Table, chosen: string | undefined): TableCards {
  const { titles, header, body } = table;
  if ((header ?? body[0])?.cells.some((cell) => OF_ANSWERS.includes(plainName(cell))) && table.filled.length > 2) {
    return {
      filed: [],
      skipped: [],
      assumed: [],
      whyNone: 'is a log of answers, and holds no cards. Import the deck itself',
    };
  }
  const keys = keyReader(body.map((row) => choiceIn(row, table)));
  const filed: CardInDeck[] = [];
  const skipped = titles.map((row) => skip(row, 'it stands above the header'));
  for (const row of body) {
    const isRepeatedHeader = row.cells.join('\n') === header?.cells.join('\n');
    const card = isRepeatedHeader ? 'it repeats the header' : cardOf(row, table, keys.read);
    if (typeof card === 'string') skipped.push(skip(row, card));
    else filed.push({ deck: table.columns.decks.flatMap((place) => deckPath(cellOf(row, place))), card });
  }
  const fault = skipped[titles.length];
  const cause = fault ? ` (${fault.where}: ${fault.why})` : '';
  const first = header === null ? body.find(({ line }) => filed[0]?.card.where === `line ${line}`) : undefined;
  const way = 'If it is a header, rename its columns to Front and Back, or give their headings with --columns';
  return {
    filed,
    skipped: [...skipped, ...unusedColumns(table)],
    assumed: [
      ...keys.assumed,
      ...(header && table.isHeaderGuessed
        ? [`The header was taken to be ${placeOf(header)}. If that is a card, put a row with Front and Back above it.`]
        : []),
      ...(first ? [`No header was recognised, so ${placeOf(first)} is the first card. ${way}.`] : []),
      ...(chosen === undefined && table.columns.extras.length > 0 ? [columnsTaken(table)] : []),
    ],
    whyNone: `holds no cards${cause}. Expected a question and an answer in each row`,
  };
}

function columnsTaken({ header, columns: { front, back, extras } }: Table): string {
  const named = (place: number): string => columnName(header, place);
  const other = [front, ...extras.slice(0, 1), back].map((place) => place + 1).join();
  const shown = `${extras.map(named).join(', ')} ${extras.length > 1 ? 'are' : 'is'} shown after it`;
  return `The question is ${named(front)}, the answer is ${named(back)}, and ${shown}. To choose otherwise, name them in that order, as in --columns ${other}.`;
}

function columnName(header: Row | null, place: number): string {
  const heading = header?.cells[place]?.trim();
  return `column ${place + 1}${heading ? ` (${heading})` : ''}`;
}

function choiceIn(row: Row, { columns }: Table): RowChoice {
  const cells = columns.options.map((place) => cellOf(row, place));
  return { options: cells.length === 1 ? optionsInCell(cells.join()) : cells, key: cellOf(row, columns.back) };
}

/** The card, or why the row is none. */
function cardOf(row: Row, table: Table, keyOf: (choice: RowChoice) => string): ForeignCard | string {
  const { header, columns } = table;
  const cell = (place: number): string => cellOf(row, place);
  const [front, back, type, guid] = [cell(columns.front), cell(columns.back), cell(columns.type), cell(columns.guid)];
  if (hasLostCharacters([front, back])) return LOST_CHARACTERS;
  const isExport = guid !== '' && /^(?:one-way|two-way|cloze)$/.test(type);
  const tags = columns.tags.flatMap((place) => tagList(cell(place), isExport));
  const id = guid && { guid, ...(COUNTER.test(guid) && { isGuidLocal: true }) };
  const about = { where: `line ${row.line}`, ...id, ...(columns.tags.length > 0 && { tags }) };
  const extras = columns.extras.flatMap((place) => {
    const heading = header?.cells[place]?.trim();
    return cell(place) === ''
      ? []
      : heading && plainName(heading) !== 'extra'
        ? `${heading}: ${cell(place)}`
        : cell(place);
  });
  const extraOf = (lines: string[]): { extra?: string } => (lines.length > 0 ? { extra: lines.join('\n') } : {});
  const pieces = /^(?:one|two)-way$/.test(type) ? null : piecesOfCell(front);
  if (pieces) return { ...about, form: 'cloze', pieces, ...extraOf(back ? [back, ...extras] : extras) };
  if (front === '' || back === '') return `it has no ${front === '' ? 'question' : 'answer'}`;
  const choice = choiceIn(row, table);
  const options = choice.options.flatMap((option, index) => (option === '' ? [] : `${letterOf(index)}. ${option}`));
  return {
    ...about,
    form: TWO_WAY.test(type) ? 'two-way' : 'one-way',
    front: [front, ...options].join('\n'),
    back: keyOf(choice),
    ...extraOf(extras),
  };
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
    const lines = `${numbers.length > 1 ? 'lines' : 'line'} ${someOf(numbers, 5)}`;
    return [
      {
        where: `${columnName(header, place)}, ${lines}`,
        why: 'it is no part of a card. To show it, name it in --columns',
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
