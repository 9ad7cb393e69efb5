/*
 * Reads the frontmatter that we and Obsidian write: one `key: value` a line, and lists of plain or quoted values.
 * It gives up on anything else, wrong YAML included, and must never differ from `parseYaml` on what it accepts.
 */

type Scalar = string | number | boolean | null;

const SPACE = 32;
const CR = 13;
const HASH = 35;
const DASH = 45;
const BRACKET = 91;
const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;

const UNUSUAL = /[^\n\r -~\xA1-\u2027\u202A-\uFEFE\uFF00-\uFFFD]|\r(?!\n)/;
const SIMPLE = /^[^-?:,[\]{}#&*!|>'"%@`][^:#]*$/;
const INDICATOR = /^[-?:,[\]{}#&*!|>'"%@`]|: |:$/;
const FLOW_SYNTAX = /[[\]{}#:]/;

const WORD = '[A-Za-z\\d][\\w/-]*';
const WORD_LIST = new RegExp(`^\\[${WORD}(?:, ${WORD})*\\]$`);

const USUAL_KEYS =
  'id kind status confidence last_studied last_tested last_result next_review passes_in_a_row hint_count'.split(' ');

/** Most nodes have these keys in this order, after any that a plugin put first. One match is quicker than the loop. */
const USUAL_OPENING = new RegExp(`(?<![^\\n])${USUAL_KEYS.map((key) => `${key}:(?: (${WORD}))?\\r?\\n`).join('')}`);

/** A vault has few distinct keys, and a known one needs no second look. */
const knownKeys = new Map<string, string>();
const MAX_KNOWN_KEYS = 1000;

/** `source` ends with a line end. Null means "not flat", not "wrong". */
export function readFlat(source: string): Record<string, unknown> | null {
  const usual = USUAL_OPENING.exec(source);
  if (usual === null) return readLines(source, {});
  // Written out, as an object that gets its keys one by one takes several times as long to make.
  const properties = {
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
  if (usual.index > 0 && readLines(source.slice(0, usual.index), properties) === null) return null;
  return readLines(source.slice(usual.index + usual[0].length), properties);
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
        list = [item];
        listIndent = first - start;
        properties[listKey] = list;
      } else list.push(item);
      continue;
    }
    const colon = source.indexOf(':', start);
    if (colon < 0 || colon >= end || !isMarkerEnd(source, colon + 1, end)) return null;
    const key = plainKey(source.slice(start, colon));
    if (key === null || properties[key] !== undefined) return null;
    const written = trimmed(source, colon + 1, end);
    const isEmpty = written === '' || written.charCodeAt(0) === HASH;
    const value = isEmpty ? null : written.charCodeAt(0) === BRACKET ? flowList(written) : scalar(written);
    if (value === undefined) return null;
    properties[key] = value;
    listKey = isEmpty ? key : null;
    list = null;
  }
  return properties;
}

function plainKey(written: string): string | null {
  const known = knownKeys.get(written);
  if (known !== undefined) return known;
  if (!isKey(written) || plain(written) !== written) return null;
  if (knownKeys.size < MAX_KNOWN_KEYS) knownKeys.set(written, written);
  return written;
}

function flowList(written: string): Scalar[] | undefined {
  if (written === '[]') return [];
  if (WORD_LIST.test(written)) return written.slice(1, -1).split(', ').map(plain);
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
  // A list that was pushed to keeps room for sixteen more items, and a copy does not.
  return items.slice();
}

function scalar(written: string): Scalar | undefined {
  if (SIMPLE.test(written)) return plain(written);
  if (written === '' || written.charCodeAt(0) === HASH) return null;
  const code = written.charCodeAt(0);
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

/** It stops at the end, as a read past it makes V8 compile every caller again. */
function afterSpaces(source: string, from: number): number {
  let at = from;
  while (at < source.length && source.charCodeAt(at) === SPACE) at += 1;
  return at;
}

function trimmed(source: string, from: number, to: number): string {
  const start = afterSpaces(source, from);
  let end = to;
  while (end > start && source.charCodeAt(end - 1) === SPACE) end -= 1;
  return source.slice(start, end);
}

/** The first pattern is the second for ASCII, and spares most vaults the millisecond that compiling the second takes. */
function isKey(written: string): boolean {
  return /^[A-Za-z][\w. -]{0,100}(?<! )$/.test(written) || /^\p{L}[\p{L}\p{N}_. -]{0,100}(?<! )$/u.test(written);
}
