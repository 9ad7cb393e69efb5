import { createScanner, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { isMap, isScalar, isSeq, visit } from 'yaml';
import { offsetOf, parseYaml, type YamlFault } from '../../markdown/frontmatter/parse-yaml.ts';
import { plainKey } from './fields.ts';

/** One entry of a bank's list. */
interface Listed {
  value: unknown;
  /** Why it could not be parsed, if so; `value` then holds no more than its id. */
  fault?: string;
}

/** A bank file, parsed as far as it can be. */
interface Listing {
  entries: Listed[];
  /** Where an entry's field is, else its fault, else the entry itself. Costly at first: ask only for a finding. */
  offsetOf: (index: number, field: string) => number;
}

const NOT_A_LIST = 'this is not a list; expected a list of items, each with an id, a type and a question';

/** A file of which nothing can be read. */
function unreadableListing(fault: string, offset = 0): Listing {
  return { entries: [{ value: null, fault }], offsetOf: () => offset };
}

/** An entry that cannot be parsed, under its id if that can be made out. */
function unparsed(source: string, fault: string): Listed {
  const id = /(?:^|[\s{,])["']?id["']? ?: {0,9}["']?([^"',}\r\n]{1,80})/i.exec(source)?.[1];
  return { value: { id }, fault };
}

/** Where one entry of the list is written, and each of its own keys. */
interface Span {
  start: number;
  end: number;
  keys: Map<string, number>;
}

const ADVICE = 'expected JSON, with double quotes, each backslash doubled, and commas only between values';

export function parseJsonBank(text: string): Listing {
  if (text.trim() === '') return { entries: [], offsetOf: () => 0 };
  const whole = parseJson(text);
  if ('fault' in whole) return salvaged(text, whole);
  if (!Array.isArray(whole.value)) return unreadableListing(NOT_A_LIST);
  let spans: Span[] | undefined;
  return {
    entries: whole.value.map((value: unknown) => ({ value })),
    offsetOf(index, field): number {
      spans ??= spansIn(text);
      return spans[index]?.keys.get(field) ?? spans[index]?.start ?? 0;
    },
  };
}

interface Fault {
  fault: string;
  offset: number;
}

/** Comments and trailing commas are allowed. */
export function parseJson(text: string): { value: unknown } | Fault {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first === undefined) return { value };
  const what = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  return { fault: `invalid JSON (${what.toLowerCase()}); ${ADVICE}`, offset: first.offset };
}

/** Parses each entry separately, so that a syntax error loses only that entry. */
function salvaged(text: string, whole: Fault): Listing {
  const spans = text.trimStart().startsWith('[') ? spansIn(text) : [];
  const faults = new Map<number, number>();
  const entries = spans.map(({ start, end }, index): Listed => {
    const source = text.slice(start, end);
    const one = parseJson(source);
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

/** Tolerates broken JSON: a string ends with its line, and an object in a key's place begins the next entry. */
function spansIn(text: string): Span[] {
  const spans: Span[] = [];
  const scanner = createScanner(text, true);
  scanner.setPosition(text.indexOf('[') + 1);
  let open: string[] = [];
  let previous = { token: '', start: 0, end: 0 };
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const token = text.charAt(start);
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
    previous = { token, start, end: scanner.getPosition() };
    if (span) span.end = previous.end;
  }
  return spans;
}

interface Placed extends Listed {
  place: (field: string) => number;
}

export function parseYamlBank(text: string): Listing {
  const whole = entriesIn(text, 0);
  const entries = Array.isArray(whole) ? whole : salvagedYaml(text, whole);
  if (entries === null)
    return Array.isArray(whole) ? unreadableListing(NOT_A_LIST) : unreadableListing(whole.message, whole.offset);
  return { entries, offsetOf: (index, field) => entries[index]?.place(field) ?? 0 };
}

/** `start` is where `source` begins in its file. */
function entriesIn(source: string, start: number): Placed[] | YamlFault {
  const parsed = parseYaml(source, () => true);
  if ('message' in parsed) return { ...parsed, offset: start + parsed.offset };
  const { contents } = parsed.document;
  if (contents === null || (isScalar(contents) && contents.value === null)) return [];
  if (!isSeq(contents)) return { offset: start + offsetOf(contents), message: NOT_A_LIST };
  // What a Python program prints is `True`, not `true`.
  visit(contents, {
    Scalar(_, scalar): void {
      if (typeof scalar.value === 'boolean') scalar.value = scalar.source;
    },
  });
  const values: unknown[] = parsed.document.toJS({ maxAliasCount: -1 });
  return contents.items.map((item, index) => ({
    value: values[index],
    place(field): number {
      const keys = isMap(item) ? item.items.map(({ key }) => key) : [];
      return start + offsetOf(keys.find((key) => isScalar(key) && plainKey(String(key.value)) === field) ?? item);
    },
  }));
}

/** Parses each item separately, so that a syntax error loses only that item. Null if the file is not a list. */
function salvagedYaml(text: string, whole: YamlFault): Placed[] | null {
  const margin = /^([ \t]*)-(?:\s|$)/m.exec(text)?.[1];
  if (margin === undefined || whole.message === NOT_A_LIST) return null;
  const starts = [0, ...Array.from(text.matchAll(new RegExp(`^${margin}-(?=\\s)`, 'gm')), ({ index }) => index)];
  return starts.flatMap((start, at): Placed[] => {
    const source = text.slice(start, starts[at + 1]);
    const read = entriesIn(source, start);
    return Array.isArray(read) ? read : [{ ...unparsed(source, read.message), place: () => read.offset }];
  });
}
