import { unguarded } from '../../../export/spreadsheet.ts';
import { MARKDOWN_COLUMNS, typedCell } from '../../../export/typed-cells.ts';
import type { Row } from './rows.ts';

/** The rows of lstack's own export, with each side in its Markdown again. A side that was edited since stays as it is. */
export function withMarkdownSides(rows: readonly Row[]): readonly Row[] {
  const header = rows[0]?.cells ?? [];
  const sides = ['Front', 'Back'].map((name) => header.indexOf(name));
  const kept = MARKDOWN_COLUMNS.map((name) => header.indexOf(name));
  if (kept.every((place) => place < 0)) return rows;
  const words = (cell: string): string => unguarded(cell.trim()).replace(/\r\n?/g, '\n');
  return rows.map((row) => ({
    ...row,
    cells: row.cells.map((cell, place) => {
      if (kept.includes(place)) return '';
      const markdown = row.cells[kept[sides.indexOf(place)] ?? -1];
      return markdown && typedCell(words(markdown)) === words(cell) ? markdown : cell;
    }),
  }));
}
