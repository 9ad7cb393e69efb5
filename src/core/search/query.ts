import { LstackError } from '../errors.ts';

/** A word, a quoted phrase, or `key:value`. */
export interface Term {
  kind: 'term';
  /** In lower case. Null for plain words. */
  key: string | null;
  /** Without its quotes, but with its backslashes, which tell `\*` from a wildcard. */
  value: string;
  /** The error for this term, which names its place in the query. */
  mistake(problem: string): LstackError;
}

export type Query = Term | { kind: 'not'; query: Query } | { kind: 'and' | 'or'; queries: Query[] };

interface Token {
  /** As typed, with its quotes. */
  text: string;
  at: number;
}

/** A bracket, a minus, or a run of escaped characters, quoted parts and plain characters. An open quote is a token by itself. */
const TOKEN = /[()-]|(?:\\.|"(?:\\.|[^"\\])*"|[^\s()"\\])+|\S/gs;
/** `std::map`, `https://…`, `12:30` and "Note: this" are plain words. */
const KEYED = /^([a-z]+):(?![:/\s])(.*)$/is;
const DEEPEST = 100;
const LONGEST_QUOTED = 40;

/** Reads Anki's search syntax. `and` binds more tightly than `or`, and the empty query matches everything. */
export function parseQuery(typed: string): Query {
  // Phones type curly quotes.
  const text = typed.replace(/(?<!\\)[“”]/g, '"');
  const tokens = [...text.matchAll(TOKEN)].map((match): Token => ({ text: match[0], at: match.index }));
  let next = 0;
  const peek = (): string | undefined => tokens[next]?.text.toLowerCase();
  const mistakeAt = ({ text: word, at }: Token, problem: string): LstackError => {
    const shown = word.length > LONGEST_QUOTED ? `${word.slice(0, LONGEST_QUOTED)}…` : word;
    const place = [...text.slice(0, at)].length + 1;
    return new LstackError('usage', `In the query, at character ${place} (${shown}): ${problem}`);
  };

  function anyOf(depth: number, after: Token): Query {
    const queries = [allOf(depth, after)];
    for (let or = tokens[next]; or && peek() === 'or'; or = tokens[next]) {
      next += 1;
      queries.push(allOf(depth, or));
    }
    return { kind: 'or', queries };
  }

  function allOf(depth: number, after: Token): Query {
    const queries = [operand(depth, after)];
    for (let token = tokens[next]; token && peek() !== 'or' && peek() !== ')'; token = tokens[next]) {
      if (peek() === 'and') next += 1;
      queries.push(operand(depth, token));
    }
    return { kind: 'and', queries };
  }

  /** `after` is the token to blame if nothing follows it. */
  function operand(depth: number, after: Token): Query {
    const token = tokens[next];
    if (token === undefined || (token.text === ')' && token !== after)) {
      throw mistakeAt(after, 'nothing to search for follows it. Add a word, or take it out.');
    }
    if (depth > DEEPEST) throw mistakeAt(token, 'too much is nested here. Use fewer brackets.');
    next += 1;
    switch (token.text.toLowerCase()) {
      case '-':
        if ((tokens[next]?.at ?? 0) > token.at + 1) {
          throw mistakeAt(
            token,
            'a minus must touch what it leaves out, as in -word. To find a dash, put it in quotes.',
          );
        }
        return { kind: 'not', query: operand(depth + 1, token) };
      case '(': {
        const inner = anyOf(depth + 1, token);
        if (peek() !== ')') throw mistakeAt(token, 'this bracket is never closed. Add ), or write \\( to find one.');
        next += 1;
        return inner;
      }
      case ')':
        throw unopened(token);
      case '"':
        throw mistakeAt(token, 'this quote is never closed. Add ", or write \\" to find one.');
      case '\\':
        throw mistakeAt(token, 'nothing follows this backslash. Write \\\\ to find one.');
      case 'and':
      case 'or':
        throw mistakeAt(token, 'it needs something to search for on each side. To find the word, put it in quotes.');
      default:
        return termOf(token);
    }
  }

  function termOf(token: Token): Term {
    const bare = token.text.replace(/\\.|"/gs, (found) => (found === '"' ? '' : found));
    const mistake = (problem: string): LstackError => mistakeAt(token, problem);
    if (bare === '') throw mistake('these quotes are empty. Put words in them, or take them out.');
    const [, key, value = bare] = KEYED.exec(bare) ?? [];
    return { kind: 'term', key: key?.toLowerCase() ?? null, value, mistake };
  }

  function unopened(token: Token): LstackError {
    return mistakeAt(token, 'this bracket was never opened. Take it out, or write \\) to find one.');
  }

  const [first] = tokens;
  if (first === undefined) return { kind: 'and', queries: [] };
  const query = anyOf(0, first);
  const left = tokens[next];
  if (left) throw unopened(left);
  return query;
}

/** The term that finds exactly this value, whatever characters it has. */
export function exactTerm(key: string, value: string): string {
  const escaped = value.replace(/[\\"“”*_]|^[:/\s]/g, '\\$&');
  return /[\s()]/.test(value) ? `${key}:"${escaped}"` : `${key}:${escaped}`;
}

/** The query that finds exactly the cards with these question ids. */
export function queryOfIds(ids: readonly string[]): string {
  return ids.map((id) => exactTerm('id', id)).join(' or ') || '-*';
}
