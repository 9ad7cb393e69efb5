import { distance } from 'fastest-levenshtein';
import { slipsBetween } from '../core/suggest.ts';

/** A question's two sides, in their plain form. The back is null where only the front is known. */
export interface Wording {
  front: string;
  back: string | null;
  /** The names and numbers in the front. */
  names: string[];
}

/** An answer shorter than this, such as "der" or "42", fits many questions. A Chinese character counts as three. */
const TELLING_BYTES = 5;
/** An answer as long as this identifies its card, however the front is worded. */
const IDENTIFYING_BYTES = 40;
/** Under a telling answer, the share of the front's words that must stay. */
const LEAST_WORDS_KEPT = 0.6;
/** Both sides may hold a typo only in a card this long: "nation::Nation" and "notion::Notion" are two cards. */
const LONG_CARD = 40;
const MOST_SLIPS = 3;
const LETTERS_PER_SLIP = 4;

const WORDS = /\p{Ideographic}|[^\P{L}\p{Ideographic}]+|\p{N}+/gu;
const STOCK_ANSWER = /^(?:true|false|yes|no)\b/;

export function wordingOfSides(front: string, back: string | null): Wording {
  const names = wordsOf(front).filter((word, at) => (at > 0 ? /^[\p{Lu}\p{N}]/u : /^\p{N}/u).test(word));
  return { front: plainSide(front), back: back === null ? null : plainSide(back), names: names.map(plainSide) };
}

function plainSide(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}

/**
 * How many characters differ, if `next` can be taken for `old` after a correction; else null.
 * Cards of one deck often follow a pattern, so being alike is not enough: one side must be the same, or both nearly.
 */
export function correctionBetween(old: Wording, next: Wording, isSharedAnswer: boolean): number | null {
  const known = old.back === null ? { ...next, back: null } : next;
  if (!isCorrection(old, known, isSharedAnswer)) return null;
  return distance(old.front, known.front) + distance(old.back ?? '', known.back ?? '');
}

function isCorrection(old: Wording, other: Wording, isShared: boolean): boolean {
  const [front, back, nextFront, nextBack] = [old.front, old.back ?? '', other.front, other.back ?? ''];
  if (front === nextFront) return back === nextBack || wordsOf(front).length > 0;
  if (back !== nextBack) {
    return front.length + back.length >= LONG_CARD && isTypo(back, nextBack) && isTypo(front, nextFront);
  }
  const bytes = isShared || STOCK_ANSWER.test(back) ? 0 : new TextEncoder().encode(back).length;
  if (bytes >= IDENTIFYING_BYTES || isTypo(front, nextFront)) return true;
  // Who wrote Hamlet and who wrote Macbeth are two questions.
  const isAboutAnother = without(old.names, other.names).length > 0 && without(other.names, old.names).length > 0;
  if (bytes < TELLING_BYTES || isAboutAnother) return false;
  const words = wordsOf(front);
  const next = wordsOf(nextFront);
  const kept = words.length - without(words, next).length;
  return kept > 0 && kept >= LEAST_WORDS_KEPT * Math.min(words.length, next.length);
}

/** Whether only punctuation, spacing or a few letters differ. Another number makes another question. */
function isTypo(text: string, other: string): boolean {
  if (Math.abs(text.length - other.length) > 2 * MOST_SLIPS || distance(text, other) > 2 * MOST_SLIPS) return false;
  const [words, others] = [wordsOf(text), wordsOf(other)];
  const [gone, added] = [without(words, others).join(''), without(others, words).join('')];
  if (/\p{N}/u.test(gone + added)) return false;
  // The same words in another order, or between other signs, are another sum.
  if (gone + added === '') return words.join('') === others.join('') && /\p{L}{3}|\p{Ideographic}/u.test(text);
  const allowed = Math.floor(Math.max(gone.length, added.length) / LETTERS_PER_SLIP);
  const slips = slipsBetween(gone, added);
  return (
    slips <= Math.min(MOST_SLIPS, allowed) || (slips === 1 && [...gone].sort().join() === [...added].sort().join())
  );
}

function wordsOf(text: string): string[] {
  return text.match(WORDS) ?? [];
}

function without(words: readonly string[], others: readonly string[]): string[] {
  const left = [...others];
  return words.filter((word) => !left.includes(word) || left.splice(left.indexOf(word), 1).length === 0);
}
