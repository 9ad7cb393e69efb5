import { firstRows } from '../../actions/look/queue-words.ts';
import { type Coverage, coverageText } from '../../core/model/coverage.ts';
import type { StatusLabel } from '../../core/model/status.ts';
import type { Paint } from './paint.ts';

/** One very long id must not push every other row off the screen. */
const WIDEST_COLUMN = 40;
const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60]/g;

/** As in "mastered, 12 of 80 cards seen". */
export function statusText(status: StatusLabel, coverage: Coverage | undefined, paint: Paint): string {
  return [paintStatus(status, paint), coverage && coverageText(coverage)].filter(Boolean).join(', ');
}

function paintStatus(status: StatusLabel, paint: Paint): string {
  return {
    heading: paint.dim,
    deck: paint.dim,
    new: paint.dim,
    assumed: paint.cyan,
    learning: paint.yellow,
    reviewing: paint.cyan,
    mastered: paint.green,
  }[status](status);
}

/** Rows as lines in which the columns align. */
export function table(rows: readonly (readonly string[])[], indent = ''): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(widthOf(cell), WIDEST_COLUMN));
    }
  }
  const pad = (cell: string, column: number): string => {
    const width = widths[column] ?? 0;
    return width === 0 ? '' : `${cell}${' '.repeat(Math.max(0, width - widthOf(cell)))}  `;
  };
  return rows.map((row) => `${indent}${row.map(pad).join('')}`.trimEnd());
}

/** An indented table of about `most` rows, and how many of `total` it leaves out. */
export function cutTable(rows: readonly string[][], most: number, paint: Paint, total = rows.length): string[] {
  const shown = firstRows(rows, most);
  const rest = total - shown.length;
  const way = most === Infinity ? '' : '; --all shows them';
  return [...table(shown, '  '), ...(rest > 0 ? [paint.dim(`  and ${rest} more${way}`)] : [])];
}

/** Blocks of lines with a blank line between them. Empty blocks leave no gap. */
export function paragraphs(...blocks: (readonly string[])[]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function unreadableLine({ path, line, message }: { path: string; line: number; message: string }): string {
  return `${path}:${line} is left out: ${message}`;
}

export function widthOf(text: string): number {
  // Colour codes and combining marks.
  const noWidth = /\p{Cc}\[\d+m|\p{Mn}/gu;
  return text.replace(noWidth, '').replace(DOUBLE_WIDTH, '..').length;
}

export type Step = [command: string, meaning: string];

export function stepLines(steps: readonly Step[], paint: Paint): string[] {
  const rows = steps.map(([command, meaning]) => [paint.cyan(command), meaning]);
  return rows.length === 0 ? [] : [paint.bold('Next'), ...table(rows, '  ')];
}
