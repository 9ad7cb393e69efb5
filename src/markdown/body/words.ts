import MiniSearch from 'minisearch';

const BEYOND_ASCII = /[^\0-\x7f]+/g;
/** Letters that Unicode does not take apart, and the apostrophe that a phone types. */
const PLAIN: Readonly<Record<string, string>> = {
  ß: 'ss',
  ς: 'σ',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  æ: 'ae',
  œ: 'oe',
  '’': "'",
};
const UNPLAIN = new RegExp(`[\\u0300-\\u036f]|[${Object.keys(PLAIN).join('')}]`, 'g');

/** Scripts that put no spaces between words are searched by the character, and a query in them as a phrase. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu');
const QUOTED_OR_BARE = /["“”„«»]([^"“”„«»]+)["“”„«»]|[^\s"“”„«»]+/g;
/** In characters. */
const SNIPPET_LEAD = 30;

/** What was typed into a search. A text must have a word that begins with each of `words`, and all of `phrases`. */
export interface Query {
  words: string[];
  /** What stood in quotes, or is more than one word can hold, as in `c++`. */
  phrases: string[];
}

export function queryOf(typed: string): Query {
  const query: Query = { words: [], phrases: [] };
  for (const [whole, quoted] of folded(typed).matchAll(QUOTED_OR_BARE)) {
    const text = (quoted ?? whole.replace(/^['(]+(?=\p{L}+[')]*$)|(?<=^['(]*\p{L}+)[')?!.,;:]+$/gu, '')).trim();
    const words = text.match(WORD) ?? [];
    query.words.push(...words);
    if (words[0] !== text && text !== '') query.phrases.push(text.replace(/\s+/g, ' '));
  }
  return query;
}

/** A quick test that lets through all that `ranked` could find. */
export function mayMatch(text: string, { words, phrases }: Query): boolean {
  const plain = folded(text);
  return (words.length > 0 ? words : phrases).every((word) => plain.includes(word));
}

export interface Hit<Field extends string> {
  /** The index of the document that matched. */
  index: number;
  /** By each word of the query, the fields that have it. */
  fields: Field[][];
}

/** The documents that match, best first by BM25. `weights` names their fields. */
export function ranked<Field extends string>(
  documents: readonly Record<Field, string>[],
  weights: Record<Field, number>,
  { words, phrases }: Query,
  combineWith: 'AND' | 'OR' = 'AND',
): Hit<Field>[] {
  const names = Object.keys(weights).filter((name): name is Field => name in weights);
  const having = (index: number, phrase: string): Field[] =>
    names.filter((name) =>
      folded(documents[index]?.[name] ?? '')
        .replace(/\s+/g, ' ')
        .includes(phrase),
    );
  const withPhrases = ({ index, fields }: Hit<Field>): Hit<Field>[] => {
    const found = phrases.map((phrase) => having(index, phrase));
    return found.every(({ length }) => length > 0) ? [{ index, fields: [...fields, ...found] }] : [];
  };
  if (words.length === 0) {
    return phrases.length === 0 ? [] : documents.flatMap((_, index) => withPhrases({ index, fields: [] }));
  }
  // The index serves one query, so it holds only the words that this could find.
  const search = new MiniSearch<{ id: number }>({
    fields: names,
    tokenize: (text) => folded(text).match(WORD) ?? [],
    processTerm: (term) => (words.some((word) => term.startsWith(word)) ? term : null),
  });
  search.addAll(documents.map((document, id) => ({ ...document, id })));
  const fieldsWith = (word: string, match: Record<string, string[]>): Field[] =>
    names.filter((name) =>
      Object.entries(match).some(([term, where]) => term.startsWith(word) && where.includes(name)),
    );
  return search
    .search(words.join(' '), { prefix: true, combineWith, boost: weights })
    .sort((a, b) => b.score - a.score || a.id - b.id)
    .flatMap(({ id, match }) => withPhrases({ index: id, fields: words.map((word) => fieldsWith(word, match)) }));
}

/** About `length` characters of the line that has the most of the query. */
export function snippetOf(lines: readonly string[], { words, phrases }: Query, length: number): string {
  const fitOf = (line: string): number => {
    const plain = folded(line);
    const own = plain.match(WORD) ?? [];
    const found = words.filter((word) => own.some((lineWord) => lineWord.startsWith(word)));
    return found.length + phrases.filter((phrase) => plain.includes(phrase)).length;
  };
  const fits = lines.map(fitOf);
  const line = (lines[fits.indexOf(fits.reduce((most, fit) => Math.max(most, fit), 0))] ?? '').trim();
  if (line.length <= length) return line;
  const plain = folded(line);
  const first = [...plain.matchAll(WORD)].find(([own]) => words.some((word) => own.startsWith(word)))?.index ?? 0;
  const place = Math.max(0, ...phrases.slice(0, 1).map((phrase) => plain.indexOf(phrase))) || first;
  const start = Math.max(0, Math.min(place - SNIPPET_LEAD, line.length - length));
  const piece = line.slice(start, start + length).replace(/\p{Cs}/gu, '');
  const cut = start > 0 ? piece.replace(/^\S{0,15} /, '') : piece;
  return `${start > 0 ? '…' : ''}${cut}${start + length < line.length ? '…' : ''}`;
}

/** Without letter case, accents or full-width forms. Composing again keeps Hangul syllables and voiced kana whole. */
function folded(text: string): string {
  return text.toLowerCase().replace(BEYOND_ASCII, (run) =>
    run
      .normalize('NFKD')
      .toLowerCase()
      .replace(UNPLAIN, (letter) => PLAIN[letter] ?? '')
      .normalize('NFC'),
  );
}
