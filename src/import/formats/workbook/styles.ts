// The styles of a workbook's cells, and the cells that a style singles out.
import { groupBy } from '../../../core/list-at.ts';
import { builtInFormat, colourOf } from './display.ts';
import { visitXml } from './xml.ts';

const MARKS = { fill: 'fill', b: 'bold', i: 'italics', u: 'underline', strike: 'strike-through', color: 'text colour' };
/** Rows that are filled from end to end are bands if at least this share of the rows is. */
const BANDED_SHARE = 1 / 3;

/** The value of each of the `MARKS` that a style has, by its name in the XML. */
export type Look = Record<string, string>;

export interface Style {
  format: string;
  look: Look;
}

export function stylesIn(xml: Uint8Array | undefined): Style[] {
  const own = new Map<string, string | undefined>();
  const [fonts, fills, styles]: [Look[], Look[], Style[]] = [[], [], []];
  let list = '';
  let look: Look = {};
  visitXml(xml, {
    open: (name, attributes) => {
      const { numFmtId = '0', fontId = '0', fillId = '0', formatCode, val = '', patternType = 'none' } = attributes;
      if (/^(?:numFmts|fonts|fills|borders|\w+Xfs|dxfs)$/.test(name)) list = name;
      else if (list === 'numFmts') own.set(numFmtId, formatCode);
      else if (list === 'cellXfs' && name === 'xf') {
        const format = own.get(numFmtId) || builtInFormat(Number(numFmtId));
        styles.push({ format, look: { ...fonts[Number(fontId)], ...fills[Number(fillId)] } });
      } else if ((list === 'fonts' || list === 'fills') && list === `${name}s`) {
        look = {};
        (name === 'font' ? fonts : fills).push(look);
      } else if (list === 'fonts' && name === 'color') look.color = colourOf(attributes);
      else if (list === 'fonts' && name in MARKS && !/^(?:0|false|none)$/.test(val)) look[name] = 'on';
      else if (list === 'fills' && (name === 'gradientFill' || patternType !== 'none')) look.fill = 'on';
      else if (list === 'fills' && name === 'fgColor' && look.fill) {
        const { rgb, theme, indexed, tint = '' } = attributes;
        const isWhite = rgb?.toUpperCase().endsWith('FFFFFF') || (theme === '0' && !Number(tint)) || indexed === '9';
        look.fill = isWhite ? '' : [rgb, theme, indexed, tint].join();
      }
    },
  });
  return styles;
}

interface StyledRow {
  line: number;
  cells: readonly string[];
  looks: readonly (Look | undefined)[];
}

/** For each mark, the cells that it sets apart from their column. `rows` are those below the header. */
export function markedCells(rows: readonly StyledRow[]): { mark: string; cells: { line: number; column: number }[] }[] {
  return Object.entries(MARKS).flatMap(([key, mark]) => {
    if (!rows.some(({ looks }) => looks.some((look) => look?.[key]))) return [];
    const all = rows.flatMap(({ line, cells, looks }) =>
      cells.flatMap((text, column) => (text === '' ? [] : { line, column, value: looks[column]?.[key] ?? '' })),
    );
    const usual = new Map<number, string>();
    for (const [column, cells] of groupBy(all, ({ column }) => column)) {
      const values = [...groupBy(cells, ({ value }) => value)].sort(([, a], [, b]) => b.length - a.length);
      if (values.length > 1) usual.set(column, values.some(([value]) => value === '') ? '' : (values[0]?.[0] ?? ''));
    }
    const varying = all.filter(({ column }) => usual.has(column));
    const byRow = [...groupBy(varying, ({ line }) => line).values()].map((cells) => ({
      marked: cells.filter(({ column, value }) => value !== usual.get(column)),
      isWhole: cells.length > 1 && cells.every(({ value }) => value === cells[0]?.value),
    }));
    const wholeRows = byRow.filter(({ marked, isWhole }) => isWhole && marked.length > 0).length;
    const isBanded = key === 'fill' && wholeRows >= rows.length * BANDED_SHARE;
    const cells = byRow.flatMap(({ marked, isWhole }) => (isBanded && isWhole ? [] : marked));
    return cells.length > 0 ? [{ mark, cells }] : [];
  });
}
