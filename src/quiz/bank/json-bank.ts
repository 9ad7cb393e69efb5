import { plainKey } from './fields.ts';
import { type Listed, type Listing, NOT_A_LIST, unlisted, unparsed } from './listed.ts';

/** Where one entry of the list is written, and each of its own keys. */
interface Span {
  start: number;
  end: number;
  keys: Map<string, number>;
}

const ADVICE = 'expected JSON, with double quotes, each backslash doubled, and commas only between values';

export function parseJsonBank(written: string): Listing {
  if (written.trim() === '') return { entries: [], offsetOf: () => 0 };
  const { text, whole } = parseJson(written);
  if ('fault' in whole) return salvaged(text, whole);
  if (!Array.isArray(whole.value)) return unlisted(NOT_A_LIST);
  let spans: Span[] | undefined;
  return {
    entries: whole.value.map((value: unknown) => ({ value })),
    offsetOf(index, field): number {
      spans ??= spansIn(text);
      return spans[index]?.keys.get(field) ?? spans[index]?.start ?? 0;
    },
  };
}

/** `text` is what was parsed, with every offset as written. */
export function parseJson(written: string): { text: string; whole: { value: unknown } | Fault } {
  const strict = parsed(written);
  const text = 'fault' in strict ? withoutTrailingCommas(written) : written;
  return { text, whole: text === written ? strict : parsed(text) };
}

/** A comma before a closing bracket can mean only one thing. A space takes its place, so that no offset moves. */
function withoutTrailingCommas(text: string): string {
  const tokens = /"|,(?=\s*[\]}])/g;
  const pieces: string[] = [];
  let from = 0;
  for (let match = tokens.exec(text); match !== null; match = tokens.exec(text)) {
    if (match[0] === '"') tokens.lastIndex = stringEnd(text, match.index);
    else {
      pieces.push(text.slice(from, match.index));
      from = match.index + 1;
    }
  }
  return [...pieces, text.slice(from)].join(' ');
}

interface Fault {
  fault: string;
  offset: number;
}

function parsed(text: string): { value: unknown } | Fault {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    const message = error instanceof Error ? error.message : '';
    const what = message.split(/ (?:in|after) JSON|, (?:\.\.\.)?"/)[0]?.replace(/\s+/g, ' ');
    return { fault: `invalid JSON (${what}); ${ADVICE}`, offset: faultOffset(text, message) };
  }
}

/** Node gives either the position or a quotation of what surrounds it. */
function faultOffset(text: string, message: string): number {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position !== undefined) return Number(position);
  if (message.includes('end of JSON')) return text.trimEnd().length;
  const quoted = /, \.\.\."(.{10})(.*)"(?:\.\.\.)? is not/s.exec(message);
  return quoted ? Math.max(0, text.indexOf(`${quoted[1]}${quoted[2]}`)) + 10 : 0;
}

/** Each entry is parsed by itself, so that a slip in one costs only that one. */
function salvaged(text: string, whole: Fault): Listing {
  const spans = text.trimStart().startsWith('[') ? spansIn(text) : [];
  const faults = new Map<number, number>();
  const entries = spans.map(({ start, end }, index): Listed => {
    const source = text.slice(start, end);
    const one = parsed(source);
    if (!('fault' in one)) return one;
    faults.set(index, start + one.offset);
    return unparsed(source, one.fault);
  });
  if (faults.size === 0) faults.set(entries.push({ value: null, fault: whole.fault }) - 1, whole.offset);
  return {
    entries,
    offsetOf: (index, field) => faults.get(index) ?? spans[index]?.keys.get(field) ?? spans[index]?.start ?? 0,
  };
}

/** Bears with broken JSON: a string ends with its line, and an object where a key should be begins the next entry. */
function spansIn(text: string): Span[] {
  const spans: Span[] = [];
  const tokens = /["{}[\],:]|[^\s"{}[\],:]+/g;
  tokens.lastIndex = text.indexOf('[') + 1;
  let open: string[] = [];
  let previous = { token: '', start: 0, end: 0 };
  for (let match = tokens.exec(text); match !== null; match = tokens.exec(text)) {
    const { 0: token, index: start } = match;
    if (token === '"') tokens.lastIndex = stringEnd(text, start);
    if (token === '{' && open.at(-1) === '{' && previous.token !== ':') open = [];
    if (open.length === 0 && ',]}:'.includes(token)) continue;
    if (open.length === 0) spans.push({ start, end: start, keys: new Map() });
    const span = spans.at(-1);
    if (token === '{' || token === '[') open.push(token);
    else if (token === '}') open.length = Math.max(0, open.lastIndexOf('{'));
    else if (token === ']' && open.at(-1) === '[') open.pop();
    else if (token === ':' && open.length === 1) {
      span?.keys.set(plainKey(text.slice(previous.start + 1, previous.end - 1)), previous.start);
    }
    previous = { token, start, end: tokens.lastIndex };
    if (span) span.end = previous.end;
  }
  return spans;
}

function stringEnd(text: string, quote: number): number {
  for (let at = quote + 1; at < text.length; at += text[at] === '\\' ? 2 : 1) {
    if (text[at] === '"' || text[at] === '\n') return at + 1;
  }
  return text.length;
}
