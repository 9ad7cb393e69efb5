// @ts-check
// An Anki deck with years of reviews, and what is true of each of its cards. The same arguments give the same deck.
import fs from 'node:fs';
import { join } from 'node:path';
import { BASIC, CLOZE, packageOf, REVERSED } from '../../test/import/anki/package.mjs';
import { makeEmptyVault } from '../make-vault.mjs';
import { core } from './load-core.mjs';

/** @typedef {ReturnType<typeof core.day>} Day */
/**
 * @typedef {object} Card
 * @property {string} prompt No other card has it.
 * @property {number} note Siblings share it.
 * @property {Day | null} due Null for a new card.
 * @property {[Day, 'again' | 'good'][]} ratings
 * @property {boolean} suspended
 */
/** @typedef {{cards: number, newShare: number, lastUsed: Day}} Wanted `lastUsed` is the last day of reviews in Anki. */

const CARDS_A_DECK = 300;
const SUSPENDED = 0.01;
const MISSED = 0.15;
const EASE = 2.5;
const OLDEST_DAYS = 730;

/**
 * Three notes in turn make five cards: a plain one, a mirror pair and a cloze of two.
 * @type {(n: number) => {type: object, fields: string[], prompts: string[]}}
 */
function noteAt(n) {
  if (n % 3 === 0) {
    const front = `What does step ${n} of the sorting method keep true?`;
    return { type: BASIC, fields: [front, `That no key is smaller than its parent in heap ${n}`], prompts: [front] };
  }
  if (n % 3 === 1) {
    const fields = [`the technical term number ${n}`, `what it means in plain words, number ${n}`];
    return { type: REVERSED, fields, prompts: fields };
  }
  /** @type {(what: string, where: string) => string} */
  const rule = (what, where) => `After a removal, rule ${n} moves ${what} to ${where}.`;
  const prompts = [rule('[...]', 'the root'), rule('the smaller key', '[...]')];
  return { type: CLOZE, fields: [rule('{{c1::the smaller key}}', '{{c2::the root}}'), ''], prompts };
}

/**
 * As Anki's classic scheduler would have asked it, from a day in the last two years on.
 * @type {(random: () => number, lastUsed: Day) => Pick<Card, 'due' | 'ratings'>}
 */
function pastOf(random, lastUsed) {
  /** @type {Card['ratings']} */
  const ratings = [];
  let due = core.addDays(lastUsed, -Math.floor(random() * OLDEST_DAYS));
  for (let interval = 1; due <= lastUsed; due = core.addDays(due, interval)) {
    const isMissed = random() < MISSED;
    ratings.push([due, isMissed ? 'again' : 'good']);
    interval = isMissed ? 1 : Math.ceil(interval * EASE);
  }
  return { due, ratings };
}

/** @type {(card: Card, place: number) => object} */
function inAnki({ due, ratings, suspended }, place) {
  // Anki keys a review by its time, so no two may share one.
  const reviews = ratings.map(([day, rating]) => [Date.parse(`${day}T12:00`) + place, rating === 'again' ? 1 : 3, 1]);
  return { due: due ?? undefined, reviews, ...(suspended && { queue: -1 }) };
}

/**
 * The cards come in the deck's order, the new ones last.
 * @type {(wanted: Wanted) => {cards: Card[], bytes: Uint8Array}}
 */
function makeDeck({ cards: size, newShare, lastUsed }) {
  const random = core.seeded(1);
  /** @type {Card[]} */
  const cards = [];
  /** @type {object[]} */
  const notes = [];
  while (cards.length < size) {
    const [note, first] = [notes.length, cards.length];
    const { prompts, ...written } = noteAt(note);
    for (const prompt of prompts) {
      const isNew = first >= size * (1 - newShare);
      const past = isNew ? { due: null, ratings: [] } : pastOf(random, lastUsed);
      cards.push({ prompt, note, ...past, suspended: !isNew && random() < SUSPENDED });
    }
    const deck = `Course::Part ${Math.floor(first / CARDS_A_DECK) + 1}`;
    notes.push({ ...written, deck, cards: cards.slice(first).map((card, side) => inAnki(card, first + side)) });
  }
  return { cards, bytes: packageOf(notes) };
}

/**
 * Makes a vault in `folder`, and imports a deck into it on the morning of `today`.
 * @type {(folder: string, today: Day, wanted: Wanted) => Promise<{root: string, cards: Card[]}>}
 */
export async function vaultWithDeck(folder, today, wanted) {
  const [root, path] = [join(folder, 'vault'), join(folder, 'deck.apkg')];
  const { cards, bytes } = makeDeck(wanted);
  makeEmptyVault(root);
  fs.writeFileSync(path, bytes);
  await core.importWith(core.openSource)(
    { store: new core.DiskStore(root), today, now: new Date(`${today}T09:00`) },
    { path, yes: true },
  );
  return { root, cards };
}
