import { someOf } from '../../../core/counted.ts';
import type { Skipped } from '../../../core/model/finding.ts';
import { cardsInRows } from '../table/cards.ts';
import { tableOf } from '../table/columns.ts';
import type { Row } from '../table/rows.ts';
import { columnLetters, type Sheet } from './sheets.ts';
import { markedCells } from './styles.ts';

const PLACES_NAMED = 5;

/** A sheet's cards, with all that they do not show as the sheet does. `chosen` is the value of `--columns`. */
export function cardsInSheet(sheet: Sheet, chosen: string | undefined): ReturnType<typeof cardsInRows> {
  const isTable = sheet.rows.some(({ cells }) => cells.filter(Boolean).length > 1);
  const columns = isTable ? chosen : undefined;
  const { read, unread } = hiddenColumnsOf(sheet, columns);
  const visible = ({ line, cells }: Row): Row => ({
    line,
    cells: cells.map((cell, at) => (unread.includes(at) ? '' : cell)),
  });
  const rows = unread.length === 0 ? sheet.rows : sheet.rows.map(visible).filter(({ cells }) => cells.some(Boolean));
  const differs = unread.length > 0 || sheet.rows.some(({ plain }) => plain);
  const plainRows = differs ? sheet.rows.map(({ line, cells, plain }) => ({ line, cells: plain ?? cells })) : undefined;
  const table = cardsInRows(rows, columns, plainRows);
  const hiddenRows = sheet.rows.filter(({ isHidden }) => isHidden).map(({ line }) => String(line));
  const hidden = [...named('row', hiddenRows), ...named('column', read.map(columnLetters))];
  const skipped: Skipped[] = [
    ...[...sheet.remarks].flatMap(([why, cells]) => named('cell', cells).map((where) => ({ where, why }))),
    ...stylingOf(sheet, columns),
    ...named('column', unread.map(columnLetters)).map((where) => ({
      where,
      why: 'it is hidden. To show it, name it in --columns',
    })),
    ...(sheet.hasConditionalFormats ? [{ where: 'conditional formatting', why: 'its rules are not applied' }] : []),
    ...(sheet.hasDrawings ? [{ where: 'pictures, charts and text boxes', why: 'only cells are read' }] : []),
  ];
  return {
    ...table,
    whyNone: [table.whyNone, ...skipped.map(({ where, why }) => `For ${where}, ${why}`)].join('. '),
    skipped: [...skipped, ...table.skipped],
    assumed: [...table.assumed, ...(hidden.length > 0 ? [`Hidden, and read all the same: ${hidden.join('; ')}.`] : [])],
  };
}

/** A fill or a bold face on one option may be all that says which is right. */
function stylingOf({ rows }: Sheet, chosen?: string): Skipped[] {
  if (markedCells(rows).length === 0) return [];
  const [first] = rows;
  const isEvenlyStyled = new Set(first?.looks.flatMap((look) => JSON.stringify(look))).size === 1;
  const hasHeader = isEvenlyStyled || tableOf(rows, chosen).header;
  return markedCells(rows.slice(hasHeader ? 1 : 0)).flatMap(({ mark, cells }) =>
    named(
      'cell',
      cells.map(({ line, column }) => columnLetters(column) + line),
    ).map((where) => ({
      where: `the ${mark} of ${where}`,
      why: "a whole cell's styling is left out. If it marks an answer or has another meaning, say that in a column",
    })),
  );
}

/** People hide the answers to test themselves, so a hidden column is read if the cards need it. */
function hiddenColumnsOf({ rows, hiddenColumns }: Sheet, chosen?: string): { read: number[]; unread: number[] } {
  if (hiddenColumns.length === 0) return { read: [], unread: [] };
  const { header, filled, columns } = tableOf(rows, chosen);
  const hidden = filled.filter((at) => hiddenColumns.some(([first, last]) => first <= at && at <= last));
  const needed = header ? [columns.front, columns.back, columns.guid, columns.type, ...columns.options] : [];
  const isRead = (at: number): boolean =>
    chosen !== undefined || filled.length - hidden.length < 2 || needed.includes(at);
  return { read: hidden.filter(isRead), unread: hidden.filter((at) => !isRead(at)) };
}

function named(kind: string, places: readonly string[]): string[] {
  return places.length === 0 ? [] : [`${kind}${places.length > 1 ? 's' : ''} ${someOf(places, PLACES_NAMED)}`];
}
