// A first row with one known heading is a header in `Word,Hiragana,Sound`, and a card in `word,Wort`.
import type { Row } from './rows.ts';

/** Words that head a column without saying what it is to a card. */
const OTHER_HEADING =
  /^(?:hiragana|katakana|kana|furigana|romaji|romani[sz]ation|transliteration|jyutping|hangul|ipa|phonetics?|sound|audio|image|picture|plural|gender|article|part of speech|pos|level|frequency|synonyms?|antonyms?|symbol|formula|abbreviation|mnemonic|context|usage|year|value)$/i;
const LABEL = /^[\p{L}#][\p{L}\p{M}\d _()/.:#-]{0,29}$/u;
const CAPITAL = /^\p{Lu}/u;
const SAMPLED_ROWS = 50;
const PHRASE_WORDS = 4;

/** What a column can hold throughout, and its heading would not be. */
const KINDS: ((cell: string) => boolean)[] = [
  (cell): boolean => !/\p{L}/u.test(cell),
  (cell): boolean => /\.\w{3,4}\W?$|^https?:/.test(cell),
  (cell): boolean => isOtherScript(cell),
  (cell): boolean => /[?？]$/.test(cell),
  (cell): boolean => cell.split(/\s+/).length >= PHRASE_WORDS,
];

/** `roles` has what each cell of `first` means as a heading, if anything. */
export function isLikelyHeader(first: Row, roles: readonly (string | undefined)[], below: readonly Row[]): boolean {
  const cells = first.cells.map((cell) => cell.trim());
  const places = cells.flatMap((cell, place) => (cell === '' ? [] : place));
  const [known, ...alsoKnown] = places.filter((place) => roles[place] !== undefined && roles[place] !== 'option');
  if (known === undefined || places.length < 2) return false;
  if (!places.every((place) => LABEL.test(cells[place] ?? ''))) return false;
  const sample = below.slice(0, SAMPLED_ROWS);
  const standsOut = (place: number, test: (cell: string) => boolean): boolean => {
    const column = sample.flatMap((row) => row.cells[place]?.trim() || []);
    return !test(cells[place] ?? '') && column.filter(test).length > column.length * 0.8;
  };
  if (places.some((place) => KINDS.some((kind) => standsOut(place, kind)))) return true;
  // `Word,Wort` and `Word,言葉` translate the heading.
  const heading = cells[known] ?? '';
  if (alsoKnown.length > 0 || cells.some((cell) => cell !== '' && isOtherScript(cell) !== isOtherScript(heading)))
    return false;
  if (cells.some((cell) => OTHER_HEADING.test(cell))) return true;
  if (below.length === 0 || !places.every((place) => CAPITAL.test(cells[place] ?? ''))) return false;
  const isInItsPlace = roles[known] === (known === places[0] ? 'front' : 'back');
  return isInItsPlace || places.length > 2 || standsOut(known, (cell) => /^\p{Ll}/u.test(cell));
}

function isOtherScript(cell: string): boolean {
  return /(?!\p{Script=Latin})\p{L}/u.test(cell);
}
