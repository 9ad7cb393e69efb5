/** A spreadsheet would run such a cell. Apostrophes before it count too, so that taking the guard off is exact. */
const FORMULA = /^'*[=+\-@\t\r]/;
/** Also the separators of other regions, where Excel would otherwise split a cell and run its second half. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

/** With the byte order mark and the line ends without which Excel misreads UTF-8. */
export function spreadsheetOf(rows: readonly (readonly string[])[]): string {
  return `\uFEFF${rows.map((row) => `${row.map((cell) => quoted(guarded(cell))).join(',')}\r\n`).join('')}`;
}

export function quoted(cell: string): string {
  return NEEDS_QUOTES.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

function guarded(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
