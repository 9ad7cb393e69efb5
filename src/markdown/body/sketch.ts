import { hashText } from '../../core/hash.ts';
import { cardsOf } from '../cards/cards.ts';
import type { CardSyntax } from '../cards/syntax.ts';
import { proseOf } from './prose.ts';
import type { Note } from './sections.ts';

const [CARD, PROSE] = ['c', 'p'];
const HASH_LENGTH = 6;
/** Characters. Unrelated cards share shorter sides, such as `true` or `4`. */
const SHORTEST_TELLING = 6;

/**
 * A sketch is the hashes of a few of a note's cards and lines, joined by spaces. It tells an edited note from a
 * different note of the same name. Evidence keeps sketches, so the hash of a text must never change.
 */
export function sketchOf(note: Note, syntax: CardSyntax): string {
  const hashes = [...sampleOf(cardHashes(note, syntax)).flat(), ...sampleOf(proseHashes(note, syntax))];
  return [...new Set(hashes)].join(' ');
}

/**
 * Whether the note shares a hash with the sketch, which may hold the hashes of several. If both have cards, only the
 * cards count, because prose may come from a template.
 */
export function fitsSketch(note: Note, syntax: CardSyntax, sketch: ReadonlySet<string>): boolean {
  const known = [...sketch];
  const cards = known.some((hash) => hash.startsWith(CARD)) ? cardHashes(note, syntax).flat() : [];
  const hashes = new Set(cards.length > 0 ? cards : proseHashes(note, syntax));
  return known.some((hash) => hashes.has(hash));
}

/** A hash for each side, so that a card still fits after one of its sides is corrected. */
function cardHashes(note: Note, syntax: CardSyntax): string[][] {
  return cardsOf(note, syntax).cards.map(({ front, back }) =>
    [front, back].map((side) => hashed(CARD, side.length < SHORTEST_TELLING ? `${front} ${back}` : side)),
  );
}

function proseHashes(note: Note, syntax: CardSyntax): string[] {
  // Headings, tags, comments and rules, which unrelated notes share too.
  const saysNothing = /^(?:#|<!--|%%|[^\p{L}\p{N}]*$)/u;
  const lines = proseOf(note, syntax).split('\n');
  return lines.filter((line) => !saysNothing.test(line.trim())).map((line) => hashed(PROSE, line));
}

/** Notes grow at their end, so an older version is likeliest to have the first items. */
function sampleOf<Item>(items: readonly Item[]): Item[] {
  return items.filter((_, at) => at < 2 || at === Math.floor(items.length / 2) || at === items.length - 1);
}

function hashed(kind: string, text: string): string {
  return kind + hashText(text.replace(/\s+/g, ' ').trim().normalize('NFC')).slice(-HASH_LENGTH);
}
