import type { Row } from '../table/rows.ts';
import { plainName, type Role, roleOf } from './names.ts';

/** Places in a row, from 0; -1 for a column that the table lacks. */
export interface Columns {
  front: number;
  back: number;
  type: number;
  guid: number;
  decks: number[];
  tags: number[];
  options: number[];
}

export interface Table {
  titles: Row[];
  header: Row | null;
  body: Row[];
  /** The places of the columns that hold anything below the header. */
  filled: number[];
  columns: Columns;
}

/** Rows of several cells that may stand above a header, such as "Exported on" and a date. */
const MOST_WIDE_TITLES = 5;

export function tableOf(rows: readonly Row[]): Table {
  const wide = rows.filter(({ cells }) => cells.filter(isFilled).length > 1);
  const named = wide.slice(0, MOST_WIDE_TITLES + 1).find(({ cells }) => namesBothSides(cells));
  const first = wide[0] ?? rows[0];
  const header = named ?? (first && isHeader(first.cells) ? first : null);
  const start = header ? rows.indexOf(header) : 0;
  const body = rows.slice(header ? start + 1 : 0);
  const places = new Set(body.flatMap(({ cells }) => cells.flatMap((cell, place) => (isFilled(cell) ? place : []))));
  const filled = [...places].sort((a, b) => a - b);
  return { titles: rows.slice(0, start), header, body, filled, columns: columnsOf(header, body, filled) };
}

/** One known word is not enough: a vocabulary list may well begin with "question" or "back". */
export function isHeader(cells: readonly string[]): boolean {
  const headings = cells.filter(isFilled);
  const roles = headings.map(roleOf).filter((role) => role !== undefined && role !== 'option');
  if (headings.length === 1) return /^(?:front|text|cloze)$/i.test(headings.join('').trim());
  return new Set(roles).size > 1 || roles.filter((role) => role === 'side').length > 1;
}

function namesBothSides(cells: readonly string[]): boolean {
  const roles = cells.map(roleOf);
  const isAllKnown = cells.every((cell, place) => !isFilled(cell) || roles[place] !== undefined);
  return (roles.includes('front') && roles.includes('back')) || (isAllKnown && isHeader(cells));
}

function columnsOf(header: Row | null, body: readonly Row[], filled: readonly number[]): Columns {
  const headings = header?.cells ?? [];
  const hasOptions = headings.filter((heading) => roleOf(heading) === 'option').length > 0;
  const roles = headings.map((heading) => (hasOptions && plainName(heading) === 'a' ? 'option' : roleOf(heading)));
  const all = (role: Role | undefined): number[] => filled.filter((place) => roles[place] === role);
  const cards = body.filter(({ cells }) => cells.filter(isFilled).length > 1);
  const free = [...all('side'), ...all(undefined)].sort((a, b) => a - b);
  if (free.length > 2 && isCounter(cards, free[0] ?? 0)) free.shift();
  // With no header, a title can stand in a column that no card uses.
  if (header === null && cards.length > 0 && !cards.some(({ cells }) => isFilled(cells[free[0] ?? 0]))) free.shift();
  const named = (role: Role): number | undefined =>
    all(role)[0] ?? (roles.includes(role) ? roles.indexOf(role) : undefined);
  const front = named('front') ?? free.shift() ?? all('deck').findLast((place) => place < roles.indexOf('back')) ?? -1;
  const back =
    named('back') ??
    free.find((place) => place > front) ??
    free[0] ??
    all('front')[1] ??
    all('other').find((place) => place > front) ??
    -1;
  return {
    front,
    back,
    type: all('type')[0] ?? -1,
    guid: all('guid')[0] ?? -1,
    decks: all('deck').filter((place) => place !== front),
    tags: all('tags'),
    options: all('option').length > 1 ? all('option') : [],
  };
}

/** A column that only numbers the rows. */
function isCounter(rows: readonly Row[], place: number): boolean {
  const numbers = rows.map(({ cells }) => Number(cells[place] || Number.NaN));
  return numbers.length > 1 && numbers.every((number, row) => number === (numbers[0] === 0 ? row : row + 1));
}

function isFilled(cell = ''): boolean {
  return cell.trim() !== '';
}
