import { someOf } from '../../../core/counted.ts';
import type { Choices } from '../../format.ts';
import { isHeader, tableOf } from './columns.ts';
import { type Row, rowsOf } from './rows.ts';
import { guessSeparator, isSpreadsheetSeparator, namedSeparator } from './separator.ts';

interface List {
  rows: Row[];
  assumed: string[];
}

const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*$/i;
const FEWEST_ON_ONE_LINE = 3;
const LATER_OPTION = /^\s*\(?[b-h][.)]\s/i;

/**
 * The rows of a table, or of a list that was written with no quotes, as Quizlet writes one. In such a list a side can
 * hold the separator or a line end. A `.csv` file would quote the line end.
 */
export function listRows(whole: string, choices: Choices, isCsv: boolean): List {
  const [firstLine = ''] = whole.split('\n', 1);
  const declared = SEPARATOR_LINE.exec(firstLine)?.[1];
  const text = declared ? whole.slice(firstLine.length) : whole;
  const given = choices.separator === undefined ? declared : namedSeparator(choices.separator);
  const between =
    choices.card_separator === undefined ? semicolonsIn(text.trim(), given) : namedSeparator(choices.card_separator);
  const lined = between === undefined ? text : text.replaceAll(between, '\n');
  const { separator, assumed } = given === undefined ? guessSeparator(lined) : { separator: given, assumed: [] };
  if (between !== undefined && between !== '\n') return { rows: rowsOfCards(text, between, separator), assumed };

  const cut = isSpreadsheetSeparator(separator) ? rowsOf(text, separator) : unquotedRows(text, separator);
  const { header } = tableOf(cut, undefined);
  const joined = withCellsJoined(cut, separator, header, choices.columns);
  const isList =
    between === undefined && (!isCsv || !isSpreadsheetSeparator(separator)) && (header?.cells.length ?? 2) === 2;
  const rows = isList ? withLinesJoined(joined.rows, separator, header) : { rows: joined.rows, lines: [] };
  if (joined.lines.length > 0) {
    const way = 'If it parts further columns there, name them, as in --columns 1,2,3';
    assumed.push(`On ${linesText(joined.lines)}, ${JSON.stringify(separator)} was taken for part of the text. ${way}.`);
  }
  if (rows.lines.length > 0) {
    const way = String.raw`If each line is a card by itself, give --card-separator "\n"`;
    assumed.push(`There is no separator on ${linesText(rows.lines)}, so that was read as more of a card. ${way}.`);
  }
  return { rows: rows.rows, assumed };
}

function linesText(lines: readonly number[]): string {
  return `${lines.length > 1 ? 'lines' : 'line'} ${someOf(lines.map(String), 5)}`;
}

/** Quizlet can separate its cards by semicolons, with no line end. */
function semicolonsIn(text: string, given: string | undefined): string | undefined {
  if (text.includes('\n') || given?.includes(';')) return undefined;
  const cards = text.replace(/;$/, '').split(';');
  const separator = given ?? guessSeparator(cards.join('\n')).separator;
  return cards.length >= FEWEST_ON_ONE_LINE && cards.every((card) => card.includes(separator)) ? ';' : undefined;
}

function rowsOfCards(text: string, between: string, separator: string): Row[] {
  let next = 1;
  return text.split(between).flatMap((card) => {
    const line = next + (/^\s*/.exec(card)?.[0].split('\n').length ?? 1) - 1;
    next += (card + between).split('\n').length - 1;
    return card.trim() === '' ? [] : [{ line, cells: joinedFrom(card.split(separator), 1, separator) }];
  });
}

function unquotedRows(text: string, separator: string): Row[] {
  return text
    .split('\n')
    .flatMap((line, at) => (line.trim() === '' ? [] : [{ line: at + 1, cells: line.split(separator) }]));
}

function joinedFrom(cells: readonly string[], place: number, separator: string): string[] {
  return cells.length > place ? [...cells.slice(0, place), cells.slice(place).join(separator)] : [...cells];
}

/** The rows, and the lines that were changed on a guess. */
interface Joined {
  rows: Row[];
  lines: number[];
}

/**
 * Rejoins text that held the separator, as in `dog,Hund, der`. A spreadsheet would write even rows and no such space.
 */
function withCellsJoined(rows: Row[], separator: string, header: Row | null, columns: string | undefined): Joined {
  const rest = /(\d+)-\s*(?:,|$)/.exec(columns ?? '')?.[1];
  if (rest !== undefined) {
    return {
      rows: rows.map((row) => ({ ...row, cells: joinedFrom(row.cells, Number(rest) - 1, separator) })),
      lines: [],
    };
  }
  if (separator === '\t' || (columns !== undefined && header === null)) return { rows, lines: [] };
  const wide = rows.filter(({ cells }) => cells.length > 1);
  const isSpaced = (cell = ''): boolean => /^ \S/.test(cell);
  const isTight = wide.filter(({ cells }) => cells.slice(1).every(isSpaced)).length * 2 < wide.length;
  const least = header?.cells.length ?? 2;
  const merged = rows.map(({ cells }) => {
    const kept = [...cells];
    for (let at = kept.length - 1; isTight && at > 0 && kept.length > least; at--) {
      if (isSpaced(kept[at])) kept.splice(at - 1, 2, kept.slice(at - 1, at + 1).join(separator));
    }
    return kept;
  });
  const narrowest = merged.reduce((most, { length }) => (length > 1 ? Math.min(most, length) : most), Infinity);
  const width = header?.cells.length ?? narrowest;
  const lines: number[] = [];
  const joined = rows.map((row, at) => {
    const cells = merged[at] ?? [];
    const filled = cells.slice(0, Math.max(width, cells.findLastIndex((cell) => cell.trim() !== '') + 1));
    if (cells.length < row.cells.length || filled.length > width) lines.push(row.line);
    return { ...row, cells: joinedFrom(filled, width - 1, separator) };
  });
  return { rows: joined, lines };
}

/** A line with no separator continues the card above it. After a blank line it is a title, or opens a question. */
function withLinesJoined(rows: readonly Row[], separator: string, header: Row | null): Joined {
  const joined: Row[] = [];
  const lines: number[] = [];
  let lone: Row[] = [];
  const endOf = ({ line, cells }: Row): number => line + cells.join('').split('\n').length;
  const textOf = (some: readonly Row[]): string[] => some.map(({ cells }) => cells.join(separator));
  const settle = (): void => {
    for (const row of lone) {
      const above = joined.at(-1);
      const goesOn = above && above.cells.length > 1 && endOf(above) === row.line && above.line !== header?.line;
      if (!goesOn || isHeader(above.cells)) joined.push(row);
      else {
        above.cells.push(`${above.cells.pop()}\n${row.cells[0]}`);
        lines.push(row.line);
      }
    }
  };
  for (const row of rows) {
    if (row.cells.length === 1) {
      lone.push(row);
      continue;
    }
    const [front = '', ...others] = row.cells;
    const firstOption = LATER_OPTION.test(front)
      ? lone.findLastIndex(({ cells }) => /^\s*\(?a[.)]\s/i.test(cells[0] ?? ''))
      : -1;
    const opening = firstOption > 0 ? lone.splice(firstOption - 1) : [];
    settle();
    lone = [];
    lines.push(...opening.map(({ line }) => line));
    joined.push({ line: opening[0]?.line ?? row.line, cells: [[...textOf(opening), front].join('\n'), ...others] });
  }
  settle();
  return { rows: joined, lines };
}
