import { runEnd } from '../scan/finder.ts';
import { type Excerpt, excerptsOf } from './excerpts.ts';
import type { ClozePattern, ClozeSlot } from './syntax.ts';

/** One question of a cloze. */
interface ClozeSides<G extends Gap = Gap & Deletion> {
  number: number;
  front: string;
  back: string;
  blanks: string[];
  /** In a long cloze: the first gap of the questions that give one another away. */
  anchor?: G | undefined;
}

/** An answer, and where it stands in the text without marks. */
export interface Gap extends Pick<Deletion, 'answer' | 'hint' | 'number'> {
  at: number;
}

const HIGHEST_NUMBER = 99;

/** `warn` is told of any mark that the Spaced Repetition plugin would read differently from what the writer meant. */
export function clozeSides(text: string, marked: readonly Deletion[], warn: (message: string) => void): ClozeSides[] {
  const [only] = marked;
  if (only && marked.length === 1 && only.number === '' && !text.includes('\n')) return [soleSides(text, only)];
  const { whole, gaps, overlaps } = clozeGaps(text, marked, warn);
  return overlaps ? overlappingSides(whole, gaps) : numberedSides(whole, gaps);
}

/** One question for each gap number. A question shows all of a short text, and of a long text only the part around its gaps. */
export function numberedSides<G extends Gap>(whole: string, gaps: readonly G[]): ClozeSides<G>[] {
  const groups = new Map<number, G[]>();
  gaps.forEach((gap, index) => {
    const number = gap.number === '' ? index + 1 : Number(gap.number);
    if (!groups.get(number)?.push(gap)) groups.set(number, [gap]);
  });
  const spans = [...groups.values()].map((asked) =>
    asked.map(({ at, answer }) => ({ start: at, end: at + answer.length })),
  );
  const excerpts = excerptsOf(whole, spans);
  const byOffset = excerpts && new Map(gaps.map((gap) => [gap.at, gap]));
  return [...groups]
    .map(([number, asked], index): ClozeSides<G> => {
      const excerpt = excerpts?.[index];
      const blanks = asked.map(answerOf);
      if (!excerpt) return { number, front: covered(whole, asked, blankOf), back: whole, blanks };
      const [front, back] = [excerptText(whole, excerpt, asked), excerptText(whole, excerpt, [])];
      return { number, front, back, blanks, anchor: byOffset?.get(excerpt.anchor) };
    })
    .sort((a, b) => a.number - b.number);
}

function excerptText(whole: string, { spans }: Excerpt, asked: readonly Gap[]): string {
  let next = 0;
  const lines = spans.map(({ start, end, clipped }) => {
    const inside: Gap[] = [];
    for (let gap = asked[next]; gap && gap.at < end; gap = asked[++next]) inside.push({ ...gap, at: gap.at - start });
    const text = covered(whole.slice(start, end), inside, blankOf).trimEnd();
    return clipped ? `${text.toWellFormed()}…` : text;
  });
  return lines.join('\n').trim();
}

/** The text without its marks, and the deletions that count. */
export function clozeGaps(
  text: string,
  marked: readonly Deletion[],
  warn: (message: string) => void,
): { whole: string; gaps: (Gap & Deletion)[]; overlaps: boolean } {
  const deletions = marked.map((deletion) => {
    if (!isHintedAnswer(deletion, marked)) return deletion;
    const { start, end, number, answer } = deletion;
    warn(
      `the Spaced Repetition plugin takes "${number}" in ${text.slice(start, end)} for a cloze number; it is read here as the answer. Expected no hint on such an answer, or a cloze number before it`,
    );
    return { start, end, number: '', answer: number, hint: answer.trim() };
  });
  const numbered = deletions.filter(isNumbered);
  const overlapping = numbered.length > 0 ? [] : deletions.filter(({ number }) => number !== '');
  const chosen = [numbered, overlapping].find((kind) => kind.length > 0) ?? deletions;
  if (chosen.length < deletions.length) {
    warn('a cloze mixes kinds of deletion, so some are never asked; expected a number on all of them or on none');
  }

  let whole = '';
  let from = 0;
  const gaps = chosen.map((deletion): Gap & Deletion => {
    const { start, end, answer, hint, number } = deletion;
    whole += text.slice(from, start);
    const at = whole.length;
    whole += answer;
    from = end;
    return { start, end, answer, hint, number, at };
  });
  whole += text.slice(from);
  return { whole, gaps, overlaps: overlapping.length > 0 };
}

/** Most clozes have one plain deletion, and need no grouping. */
function soleSides(text: string, deletion: Deletion): ClozeSides {
  const before = text.slice(0, deletion.start);
  const after = text.slice(deletion.end);
  const front = before + blankOf(deletion) + after;
  return { number: 1, front, back: before + deletion.answer + after, blanks: [answerOf(deletion)] };
}

function isNumbered({ number }: Deletion): boolean {
  return number !== '' && number < 'a';
}

/** `==6;;how many==`, `==1789;;year==` and `==has;;verb==` are answers with hints, not numbers with answers. */
export function isHintedAnswer(deletion: Deletion, all: readonly Deletion[]): boolean {
  const { number, hint } = deletion;
  if (number === '' || number === '1' || number === 'a' || hint !== '') return false;
  if (Number(number) > HIGHEST_NUMBER) return true;
  return !all.some((other) => other !== deletion && other.number !== '' && isNumbered(other) === isNumbered(deletion));
}

/** Letter n of a deletion says what card n does with it: ask, show or hide. */
function overlappingSides(whole: string, gaps: readonly Gap[]): ClozeSides[] {
  const sides: ClozeSides[] = [];
  const count = gaps.reduce((most, { number }) => Math.max(most, number.length), 0);
  for (let index = 0; index < count; index++) {
    const marked = (letters: string): Gap[] => gaps.filter(({ number }) => letters.includes(number[index] ?? 's'));
    const blanks = marked('a').map(answerOf);
    if (blanks.length === 0) continue;
    const cover = (gap: Gap): string => (gap.number[index] === 'a' ? blankOf(gap) : '[...]');
    const front = covered(whole, marked('ah'), cover);
    sides.push({ number: index + 1, front, back: covered(whole, marked('h'), cover), blanks });
  }
  return sides;
}

export function covered(whole: string, gaps: readonly Gap[], cover: (gap: Gap) => string): string {
  let text = '';
  let from = 0;
  for (const gap of gaps) {
    text += whole.slice(from, gap.at) + cover(gap);
    from = gap.at + gap.answer.length;
  }
  return text + whole.slice(from);
}

function blankOf({ hint }: Pick<Gap, 'hint'>): string {
  return `[${hint || '...'}]`;
}

function answerOf({ answer }: Pick<Gap, 'answer'>): string {
  return answer.trim();
}

/** One marked part of a cloze. Offsets take in its marks. */
export interface Deletion {
  start: number;
  end: number;
  answer: string;
  hint: string;
  /** Digits, or a sequence of `a`, `s` and `h`; empty for a plain deletion. */
  number: string;
}

const NUMBER = /\d{1,9}|[ash]{1,100}/y;
const MAX_FOLLOWING_HINT = 500;

/** In order, and never overlapping. `mask` is `text` with its code and math blotted out. */
export function deletionsOf(text: string, mask: string, patterns: readonly ClozePattern[]): Deletion[] {
  const found: Deletion[] = [];
  for (const pattern of patterns) {
    for (let start = mask.indexOf(pattern.open); start >= 0; ) {
      let next = start + pattern.open.length;
      if (isOperator(mask, start, next)) next = Math.max(next, runEnd(mask, next - 1));
      else {
        const close = mask.indexOf(pattern.close, next);
        if (close < 0) break;
        const deletion = readDeletion(text, mask, pattern, start, close);
        if (deletion.answer !== '') found.push(deletion);
        next = deletion.end;
      }
      start = mask.indexOf(pattern.open, next);
    }
  }
  if (patterns.length === 1) return found;
  let end = 0;
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((deletion) => {
      if (deletion.start < end) return false;
      end = deletion.end;
      return true;
    });
}

/** `a == b`, `===` and an escaped mark open nothing. */
function isOperator(mask: string, start: number, inside: number): boolean {
  if (mask[start - 1] === '\\' || (mask[inside] === '=' && mask[inside - 1] === '=')) return true;
  return mask[start] === '=' && mask[start - 1] === ' ' && mask[inside] === ' ';
}

function readDeletion(text: string, mask: string, pattern: ClozePattern, start: number, close: number): Deletion {
  const deletion = { start, end: close + pattern.close.length, answer: '', hint: '', number: '' };
  let from = start + pattern.open.length;
  let to = close;
  const take = (slot: ClozeSlot, at: number, limit: number): number => {
    if (!mask.startsWith(slot.prefix, at)) return at;
    const value = at + slot.prefix.length;
    const length = valueLength(slot, mask.slice(value, limit));
    if (length < 0) return at;
    deletion[slot.holds] = text.slice(value, value + length).trim();
    return value + length + slot.suffix.length;
  };
  for (const slot of pattern.leading) from = take(slot, from, to);
  for (const slot of pattern.trailing.toReversed()) {
    const at = from + mask.slice(from, to).indexOf(slot.prefix);
    if (at > from && take(slot, at, to) > at) to = at;
  }
  for (const slot of pattern.following) deletion.end = take(slot, deletion.end, deletion.end + MAX_FOLLOWING_HINT);
  const answer = text.slice(from, to);
  if (answer.trim() !== '') deletion.answer = answer;
  return deletion;
}

function valueLength(slot: ClozeSlot, rest: string): number {
  if (slot.holds === 'hint') return slot.suffix === '' ? rest.length : rest.indexOf(slot.suffix);
  NUMBER.lastIndex = 0;
  return NUMBER.test(rest) && rest.startsWith(slot.suffix, NUMBER.lastIndex) ? NUMBER.lastIndex : -1;
}
