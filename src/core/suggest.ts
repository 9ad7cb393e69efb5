import { distance } from 'fastest-levenshtein';

const MOST_SLIPS = 3;
const LETTERS_PER_SLIP = 3;

/** The candidate that `word` most likely misspells, in any letter case. Null when none is close. */
export function nearest(word: string, candidates: Iterable<string>): string | null {
  const typed = word.normalize('NFC').toLowerCase();
  let allowed = Math.min(MOST_SLIPS, Math.max(1, Math.floor(typed.length / LETTERS_PER_SLIP)));
  let best: string | null = null;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > allowed) continue;
    const slips = slipsBetween(typed, candidate.toLowerCase());
    if (slips <= allowed) [best, allowed] = [candidate, slips - 1];
  }
  return best;
}

/** Two letters swapped are one slip of the fingers, though two edits. */
export function slipsBetween(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  if (edits !== 2) return edits;
  const at = typed.split('').findIndex((letter, index) => letter !== meant[index]);
  const swapped = typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  return swapped === meant ? 1 : edits;
}
