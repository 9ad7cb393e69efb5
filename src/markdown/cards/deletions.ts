import { runEnd } from '../scan/finder.ts';
import type { ClozePattern, ClozeSlot } from './cloze-pattern.ts';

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
