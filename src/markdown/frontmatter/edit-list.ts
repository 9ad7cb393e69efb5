import { isNode, type YAMLSeq } from 'yaml';
import { lineEnd } from '../lines.ts';
import { normalForm } from './fields.ts';
import { insertion, linesOf, type Span, type Splice, spanOf } from './splice.ts';
import { type Item, quoteOf, writeScalar } from './write-value.ts';

/** A list in the file that has at least one row. `written` has the value of each row. */
interface WrittenList {
  key: string;
  node: YAMLSeq;
  written: readonly unknown[];
}

/** The index of a row that stays, or the YAML of a new one. */
type Row = number | string;

export function editFlowList(source: string, list: WrittenList, items: readonly Item[]): Splice[] {
  const spans = list.node.items.map((node) => spanOf(source, node));
  const gaps = spans.slice(1).map((span, at) => source.slice(spans[at]?.end, span.start));
  const separator = gaps.findLast((gap) => /^[\s,]+$/.test(gap)) ?? ', ';
  const rows = rowsFor(list, items, true);
  const text = rows.map((row, at) => {
    const own = typeof row === 'string' ? row : source.slice(spans[row]?.start, spans[row]?.end);
    return at === rows.length - 1 ? own : own + ((typeof row === 'number' && gaps[row]) || separator);
  });
  return [{ start: spans[0]?.start ?? 0, end: spans.at(-1)?.end ?? 0, text: text.join('') }];
}

export function editBlockList(source: string, list: WrittenList, items: readonly Item[]): Splice[] {
  const lines = rowLines(source, list.node);
  const first = lines[0]?.start ?? 0;
  const marker = /^\s*- */.exec(source.slice(first))?.[0].replace(/-$/, '- ') ?? '  - ';
  const rows = rowsFor(list, items, false);
  const kept = new Set(rows);
  const splices = lines.filter((_, row) => !kept.has(row)).map((span) => ({ ...span, text: '' }));
  let at = first;
  for (const row of rows) {
    if (typeof row === 'string') splices.push(insertion(at, marker + row + lineEnd(source)));
    else at = lines[row]?.end ?? at;
  }
  return splices;
}

/** The lines of each row of a block list. Comments on lines of their own belong to no row. */
export function rowLines(source: string, list: YAMLSeq): Span[] {
  return list.items.map((node) => {
    const { start, end } = spanOf(source, node);
    const dash = source.lastIndexOf('-', start - 1);
    return linesOf(source, { start: dash, end: isNode(node) && end > start ? end : dash });
  });
}

/** A row stays when it already means its item, however it is spelt. Empty rows stay too. */
function rowsFor({ key, node, written }: WrittenList, items: readonly Item[], inFlow: boolean): Row[] {
  const meaning = (value: unknown): string => [normalForm(key, [value])].flat().join('\n');
  const meanings = written.map(meaning);
  const last = meanings.findLastIndex((text) => text !== '');
  const isLinked = String(written[last]).startsWith('[[');
  const rows: Row[] = [];
  let next = 0;
  const keepEmptyRowsUpTo = (end: number): void => {
    for (; next < end; next += 1) if (meanings[next] === '') rows.push(next);
  };
  for (const item of items) {
    const row = meanings.indexOf(meaning(item), next);
    if (row >= 0) {
      keepEmptyRowsUpTo(row);
      rows.push(row);
      next = row + 1;
    } else {
      const value = isLinked && meaning(`[[${item}]]`) === meaning(item) ? `[[${item}]]` : item;
      rows.push(writeScalar(value, typeof value === 'number' ? '' : quoteOf(node.items[last]), inFlow));
    }
  }
  keepEmptyRowsUpTo(written.length);
  return rows;
}
