import { isCollection, isNode, isScalar, isSeq, type Pair, type YAMLSeq } from 'yaml';
import { lineEnd, lineStart, nextLineStart } from '../lines.ts';
import { normalForm } from './fields.ts';
import { keyOf, pairsOf } from './pairs.ts';
import { offsetOf, type ParsedYaml } from './parse-yaml.ts';
import {
  type Item,
  insertion,
  isPlain,
  linesOf,
  quoteOf,
  type Span,
  type Splice,
  spanOf,
  writeFlowList,
  writeScalar,
} from './write-value.ts';

export type PropertyValue = Item | boolean | null | readonly Item[];

/** The YAML between the fences, and what it says. */
export interface Header extends ParsedYaml {
  source: string;
}

/** Whether the whole header is one `{...}`, as JSON between the fences is. */
export function isBraced({ document: { contents } }: Header): boolean {
  return isCollection(contents) && contents.flow === true;
}

/** Whether what is written under `key` already reads as `value`. */
export function readsAs(key: string, written: unknown, value: PropertyValue): boolean {
  const form = (any: unknown): string =>
    JSON.stringify(normalForm(key, any), (_, part) => (typeof part === 'number' ? String(part) : part));
  return form(written) === form(value);
}

export function addPair(header: Header, key: string, value: PropertyValue, eol: string): Splice {
  const { source, document } = header;
  if (isBraced(header)) {
    const last = pairsOf(document.contents).at(-1);
    const pair = `${JSON.stringify(key)}: ${inline(value, null, true)}`;
    if (last === undefined) return insertion(offsetOf(document.contents) + 1, pair);
    const before = source.slice(lineStart(source, offsetOf(last.key)), offsetOf(last.key));
    return insertion(spanOf(source, last.value ?? last.key).end, `,${before.trim() ? ' ' : eol + before}${pair}`);
  }
  const rows = blockRows(header, value, eol);
  const rest = rows === null ? ` ${inline(value, null, false)}${eol}` : eol + rows;
  return insertion(source.length, `${indentOf(header)}${writeScalar(key, '', false)}:${rest}`);
}

export function removePair(header: Header, pair: Pair): Splice {
  const { source, document } = header;
  const end = (of: Pair): number => Math.max(spanOf(source, of.key).end, spanOf(source, of.value).end);
  const own = { start: offsetOf(pair.key), end: end(pair) };
  if (!isBraced(header)) return { ...linesOf(source, own), text: '' };
  const pairs = pairsOf(document.contents);
  const [previous, next] = [pairs[pairs.indexOf(pair) - 1], pairs[pairs.indexOf(pair) + 1]];
  if (next !== undefined) return { start: own.start, end: offsetOf(next.key), text: '' };
  return { start: previous === undefined ? own.start : end(previous), end: own.end, text: '' };
}

export function changePair(header: Header, pair: Pair, value: PropertyValue): Splice[] {
  const { source } = header;
  const key = keyOf(pair) ?? '';
  const written = header.properties[key];
  const node = pair.value;
  const items = typeof value === 'object' && value !== null && value.length > 0 ? value : null;
  if (items !== null && isSeq(node) && Array.isArray(written) && written.length > 0) {
    return (node.flow ? editFlowList : editBlockList)(source, { key, node, written }, items);
  }
  const afterColon = source.indexOf(':', spanOf(source, pair.key).end) + 1;
  const span = valueSpan(source, node, afterColon);
  const replacement = (items !== null && longerRow(key, written, items)) || value;
  const text = inline(replacement, node, isBraced(header));
  if (isCollection(node) && !node.flow) {
    const lines = isSeq(node) ? rowLines(source, node) : [linesOf(source, span)];
    return [insertion(afterColon, ` ${text}`), ...lines.map((line) => ({ ...line, text: '' }))];
  }
  const isEmpty = span.start === span.end;
  // `[]` stays a flow list, unless an item needs quotes: simple readers cut a flow list at every comma.
  const staysFlow = isBraced(header) || (isSeq(node) && items?.every(isPlainItem));
  const rows = staysFlow ? null : blockRows(header, replacement, lineEnd(source));
  if (rows === null) return [isEmpty ? insertion(afterColon, ` ${text}`) : { ...span, text }];
  const end = isEmpty ? afterColon : span.end;
  return [{ start: afterColon, end, text: '' }, insertion(nextLineStart(source, end), rows)];
}

/** A tag such as `!!str` says how to read the old value, so the tag is replaced with that value. */
function valueSpan(source: string, node: unknown, afterColon: number): Span {
  const span = spanOf(source, node);
  if (!isScalar(node) || node.tag === undefined) return span;
  const start = source.indexOf('!', afterColon);
  return { start, end: start + source.slice(start, span.end).trimEnd().length };
}

/** A list that a person wrote as `a, b` grows in the same way. */
function longerRow(key: string, written: unknown, items: readonly Item[]): string | null {
  const had = normalForm(key, written);
  if (typeof written !== 'string' || !Array.isArray(had) || had.length < 2 || written.startsWith('[')) return null;
  const row = [written, ...items.slice(had.length)].join(', ');
  return readsAs(key, row, items) ? row : null;
}

/** `like` is the value being replaced, whose quotes are kept. */
function inline(value: PropertyValue, like: unknown, isJson: boolean): string {
  if (typeof value === 'object' && value !== null) return writeFlowList(value, isJson ? '"' : quoteOf(like));
  return writeScalar(value, isJson && typeof value === 'string' ? '"' : quoteOf(like), isJson);
}

/** The lines of a new list in block style, or null if flow style suits the file and the items. */
function blockRows(header: Header, value: PropertyValue, eol: string): string | null {
  if (typeof value !== 'object' || value === null || value.length === 0) return null;
  const { source, document } = header;
  const lists = pairsOf(document.contents).flatMap((pair) =>
    isSeq(pair.value) && pair.value.items.length > 0 ? [{ key: keyOf(pair), node: pair.value }] : [],
  );
  // `sources` is a block list in every file, so it says nothing about which list style this file prefers.
  const styleSamples = lists.filter(({ key }) => key !== 'sources');
  const prefersBlock = styleSamples.length > 0 && styleSamples.every(({ node }) => !node.flow);
  if (!prefersBlock && value.every(isPlainItem)) return null;
  const dash = lists.find(({ node }) => !node.flow)?.node.range?.[0];
  const indent = dash === undefined ? `${indentOf(header)}  ` : source.slice(lineStart(source, dash), dash);
  return value.map((item) => `${indent}- ${writeScalar(item, '', false)}${eol}`).join('');
}

function isPlainItem(item: Item): boolean {
  return typeof item === 'number' || isPlain(item, true);
}

function indentOf({ source, document }: Header): string {
  const [first] = pairsOf(document.contents);
  return first === undefined ? '' : (/^[ \t]*/.exec(source.slice(lineStart(source, offsetOf(first.key))))?.[0] ?? '');
}

/** A list in the file that has at least one row. `written` has the value of each row. */
interface WrittenList {
  key: string;
  node: YAMLSeq;
  written: readonly unknown[];
}

/** The index of a row that stays, or the YAML of a new one. */
type Row = number | string;

function editFlowList(source: string, list: WrittenList, items: readonly Item[]): Splice[] {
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

function editBlockList(source: string, list: WrittenList, items: readonly Item[]): Splice[] {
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
function rowLines(source: string, list: YAMLSeq): Span[] {
  return list.items.map((node) => {
    const { start, end } = spanOf(source, node);
    const dash = source.lastIndexOf('-', start - 1);
    return linesOf(source, { start: dash, end: isNode(node) && end > start ? end : dash });
  });
}

/** A row that already means its item keeps its spelling, as `[[b]]` does for `b`. Empty rows stay too. */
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
