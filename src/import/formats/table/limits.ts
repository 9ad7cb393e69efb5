import { LstackError } from '../../../core/errors.ts';
import { platform } from '../../../core/platform.ts';
import type { Row } from './rows.ts';

const MEGABYTE = 2 ** 20;
const HEAP = 512 * MEGABYTE;
/** What an import fits into each `HEAP` of memory. A card takes up to 9 KB until it is written. */
const LIMITS = {
  'MB of text': 8,
  'MB of cells': 25,
  rows: 40_000,
  // Lines and cells are counted before parsing, as millions of them would fill the memory.
  lines: 400_000,
  cells: 1_500_000,
};
/** Beyond this, a file's text nears the longest string that JavaScript allows. */
const MOST_HEAPS = 8;

type Measure = keyof typeof LIMITS;

export function limitOf(measure: Measure): number {
  return LIMITS[measure] * Math.min(MOST_HEAPS, Math.max(1, Math.floor(platform.heapBytes() / HEAP)));
}

export function tooLarge(name: string, measure: Measure): LstackError {
  const limit = `${limitOf(measure).toLocaleString('en')} ${measure}`;
  return new LstackError('refused', `${name} holds over ${limit}. Split it into smaller files, and import each.`);
}

export function refuseLargeText(name: string, bytes: number): void {
  if (bytes > limitOf('MB of text') * MEGABYTE) throw tooLarge(name, 'MB of text');
}

export function refuseManyCells(name: string, text: string): void {
  if (hasOver(limitOf('lines'), /\n/g, text)) throw tooLarge(name, 'lines');
  if (hasOver(limitOf('cells'), /[\t,;|]/g, text)) throw tooLarge(name, 'cells');
}

export function refuseManyRows(name: string, rows: readonly Row[]): void {
  // One more for a header.
  if (rows.length > limitOf('rows') + 1) throw tooLarge(name, 'rows');
  const characters = rows.reduce((sum, { cells }) => sum + cells.join('').length, 0);
  refuseLargeText(name, characters);
}

function hasOver(most: number, pattern: RegExp, text: string): boolean {
  let count = 0;
  while (count <= most && pattern.test(text)) count += 1;
  return count > most;
}
