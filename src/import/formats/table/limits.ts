import { LstackError } from '../../../core/errors.ts';
import type { Row } from './rows.ts';

// An import at all of these limits at once fits in a heap of 512 MB.
const MOST_MEGABYTES = 25;
const MOST_ROWS = 100_000;
/** A row can take several lines. Lines and separators are counted first, as parsing millions would fill the memory. */
const MOST_LINES = 500_000;
const MOST_SEPARATORS = 3_000_000;

export function refuseLargeText(name: string, bytes: number): void {
  if (bytes > MOST_MEGABYTES * 2 ** 20) throw tooLarge(name, `${MOST_MEGABYTES} MB of text`);
}

export function refuseManyCells(name: string, text: string): void {
  if (hasOver(MOST_LINES, /\n/g, text)) throw tooLarge(name, `${MOST_LINES.toLocaleString('en')} lines`);
  if (hasOver(MOST_SEPARATORS, /[\t,;|]/g, text)) throw tooLarge(name, `${MOST_SEPARATORS.toLocaleString('en')} cells`);
}

export function refuseManyRows(name: string, rows: readonly Row[]): void {
  // One more for a header.
  if (rows.length > MOST_ROWS + 1) throw tooLarge(name, `${MOST_ROWS.toLocaleString('en')} rows`);
  refuseLargeText(
    name,
    rows.reduce((sum, { cells }) => sum + cells.join('').length, 0),
  );
}

export function tooLarge(name: string, limit: string): LstackError {
  return new LstackError('refused', `${name} holds over ${limit}. Split it into smaller files, and import each.`);
}

function hasOver(most: number, pattern: RegExp, text: string): boolean {
  let count = 0;
  while (count <= most && pattern.test(text)) count += 1;
  return count > most;
}
