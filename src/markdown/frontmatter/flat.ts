/*
 * Reads the frontmatter that we and Obsidian write: one `key: value` a line, and lists of plain or quoted values.
 * It gives up on anything else, wrong YAML included, and must never differ from `parseYaml` on what it accepts.
 */

import { fitted } from './fitted.ts';

type Scalar = string | number | boolean | null;

const SPACE = 32;
const CR = 13;
const HASH = 35;
const DASH = 45;
const BRACKET = 91;
const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;

const UNUSUAL = /[^\n\r -~\xA1-\u2027\u202A-\uFEFE\uFF00-\uFFFD]|\r(?!\n)/;
const KEY = /^\p{L}[\p{L}\p{N}_. -]{0,100}(?<! )$/u;
const SIMPLE = /^[^-?:,[\]{}#&*!|>'"%@`][^:#]*$/;
const INDICATOR = /^[-?:,[\]{}#&*!|>'"%@`]|: |:$/;
const FLOW_SYNTAX = /[[\]{}#:]/;

const WORD = '[A-Za-z\\d][\\w/-]*';
const WORDS = `${WORD}(?:, ${WORD})*`;
const WORD_LIST = new RegExp(`^\\[${WORDS}\\]$`);

/** Most nodes open with these keys in this order. One match reads them several times faster than the loop. */
const USUAL_OPENING = new RegExp(
  'id kind status confidence last_studied last_tested last_result next_review passes_in_a_row hint_count'
    .split(' ')
    .map((key) => `${key}:(?: (${WORD}))?\\r?\\n`)
    .join(''),
  'y',
);

/** A list of words in a row, as we write it, or a line for each, as Obsidian does. */
const LIST = `(?: \\[(${WORDS})?\\]\\n|\\n  - (${WORD}(?:\\n  - ${WORD})*)\\n)`;

/** And they go on so, up to the next key. The group of sources is its lines, each a citation in double quotes. */
const USUAL_LISTS = new RegExp(
  `prereqs:${LIST}sessions:${LIST}sources:(?: \\[\\]\\n|\\n((?:  - "[ !#-[\\]-~]*"\\n)+))(?=[a-z]|$)`,
  'y',
);

/** A vault has few distinct keys, and a known one needs no second look. */
const knownKeys = new Map<string, string>();
const MAX_KNOWN_KEYS = 1000;

/** `source` ends with a line end. Null means "not flat", not "wrong". */
export function readFlat(source: string): Record<string, unknown> | null {
  USUAL_OPENING.lastIndex = 0;
  const usual = USUAL_OPENING.exec(source);
  if (usual === null) return readLines(source, {});
  USUAL_LISTS.lastIndex = USUAL_OPENING.lastIndex;
  const properties: Record<string, unknown> = {
    id: plain(usual[1]),
    kind: plain(usual[2]),
    status: plain(usual[3]),
    confidence: plain(usual[4]),
    last_studied: plain(usual[5]),
    last_tested: plain(usual[6]),
    last_result: plain(usual[7]),
    next_review: plain(usual[8]),
    passes_in_a_row: plain(usual[9]),
    hint_count: plain(usual[10]),
  };
  const lists = USUAL_LISTS.exec(source);
  if (lists === null) return readLines(source.slice(USUAL_OPENING.lastIndex), properties);
  properties.prereqs = lists[2] === undefined ? wordsIn(lists[1]) : wordsIn(lists[2], '\n  - ');
  properties.sessions = lists[4] === undefined ? wordsIn(lists[3]) : wordsIn(lists[4], '\n  - ');
  properties.sources = quotedIn(lists[5]);
  return USUAL_LISTS.lastIndex === source.length
    ? properties
    : readLines(source.slice(USUAL_LISTS.lastIndex), properties);
}

/** Of `a, b`. `split` takes several times as long on so short a text. */
function wordsIn(row = '', between = ', '): Scalar[] {
  const words: Scalar[] = [];
  for (let start = 0, end = 0; start < row.length; start = end + between.length) {
    const next = row.indexOf(between, start);
    end = next < 0 ? row.length : next;
    words.push(plain(row.slice(start, end)));
  }
  return fitted(words);
}

function quotedIn(lines = ''): string[] {
  const items: string[] = [];
  for (let open = lines.indexOf('"'), close = 0; open >= 0; open = lines.indexOf('"', close + 1)) {
    close = lines.indexOf('"', open + 1);
    items.push(lines.slice(open + 1, close));
  }
  return fitted(items);
}

function readLines(source: string, properties: Record<string, unknown>): Record<string, unknown> | null {
  if (UNUSUAL.test(source)) return null;
  let listKey: string | null = null;
  let list: Scalar[] | null = null;
  let listIndent = 0;
  for (let start = 0, next = 0; start < source.length; start = next) {
    next = source.indexOf('\n', start) + 1;
    if (next === 0) return null;
    const end = source.charCodeAt(next - 2) === CR ? next - 2 : next - 1;
    const first = afterSpaces(source, start);
    const code = source.charCodeAt(first);
    if (first >= end || code === HASH) continue;
    if (code === DASH) {
      if (listKey === null || (list !== null && first - start !== listIndent)) return null;
      const item = isMarkerEnd(source, first + 1, end) ? scalar(trimmed(source, first + 1, end)) : undefined;
      if (item === undefined) return null;
      if (list === null) {
        list = [];
        listIndent = first - start;
        properties[listKey] = list;
      }
      list.push(item);
      continue;
    }
    const colon = source.indexOf(':', start);
    if (colon < 0 || colon >= end || !isMarkerEnd(source, colon + 1, end)) return null;
    const key = plainKey(source.slice(start, colon));
    if (key === null || properties[key] !== undefined) return null;
    const written = trimmed(source, colon + 1, end);
    const value = written.charCodeAt(0) === BRACKET ? flowList(written) : scalar(written);
    if (value === undefined) return null;
    properties[key] = value;
    listKey = written === '' || written.charCodeAt(0) === HASH ? key : null;
    list = null;
  }
  return properties;
}

function plainKey(written: string): string | null {
  const known = knownKeys.get(written);
  if (known !== undefined) return known;
  if (!KEY.test(written) || plain(written) !== written) return null;
  if (knownKeys.size < MAX_KNOWN_KEYS) knownKeys.set(written, written);
  return written;
}

function flowList(written: string): Scalar[] | undefined {
  if (written === '[]') return [];
  if (WORD_LIST.test(written)) return wordsIn(written.slice(1, -1));
  const close = written.length - 1;
  if (written[close] !== ']') return undefined;
  const items: Scalar[] = [];
  for (let start = afterSpaces(written, 1); start < close; ) {
    const quote = written.charAt(start);
    const comma = written.indexOf(',', quote === '"' || quote === "'" ? written.indexOf(quote, start + 1) : start);
    const end = comma < start ? close : comma;
    const piece = trimmed(written, start, end);
    const isBare = quote !== '"' && quote !== "'";
    const item = piece === '' || (isBare && FLOW_SYNTAX.test(piece)) ? undefined : scalar(piece);
    if (item === undefined) return undefined;
    items.push(item);
    start = afterSpaces(written, end + 1);
  }
  return items;
}

function scalar(written: string): Scalar | undefined {
  if (SIMPLE.test(written)) return plain(written);
  const code = written.charCodeAt(0);
  if (written === '' || code === HASH) return null;
  if (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) {
    const isWhole = written.indexOf(written.charAt(0), 1) === written.length - 1 && written.length > 1;
    return isWhole && !written.includes('\\') ? written.slice(1, -1) : undefined;
  }
  const comment = written.indexOf(' #');
  const value = comment < 0 ? written : trimmed(written, 0, comment);
  return INDICATOR.test(value) ? undefined : plain(value);
}

function plain(written: string | undefined): Scalar {
  if (written === undefined) return null;
  const code = written.charCodeAt(0);
  if (code >= 48 && code <= 57) {
    if (written.length === 1) return code - 48;
    // A day or a score is by far the commonest such value, and is no number.
    if ((written[4] === '-' && written[7] === '-') || written[1] === '/') return written;
    const number = Number(written);
    return String(number) === written ? number : written;
  }
  if (written.length > 5) return written;
  if (written === 'null' || written === '~' || written === 'Null' || written === 'NULL') return null;
  if (written === 'true' || written === 'True' || written === 'TRUE') return true;
  return written === 'false' || written === 'False' || written === 'FALSE' ? false : written;
}

/** `-` and `:` are markers only before a space or the line's end. */
function isMarkerEnd(source: string, at: number, end: number): boolean {
  return at === end || source.charCodeAt(at) === SPACE;
}

function afterSpaces(source: string, from: number): number {
  let at = from;
  while (source.charCodeAt(at) === SPACE) at += 1;
  return at;
}

function trimmed(source: string, from: number, to: number): string {
  const start = afterSpaces(source, from);
  let end = to;
  while (end > start && source.charCodeAt(end - 1) === SPACE) end -= 1;
  return source.slice(start, end);
}
