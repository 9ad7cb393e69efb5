import { type CardNote, readCardNote } from '../../../changes/node/card-note.ts';
import type { Part } from '../../../changes/proposal.ts';
import { many } from '../../../core/counted.ts';
import { groupBy } from '../../../core/list-at.ts';
import type { Card } from '../../../core/model/card.ts';
import { ownIdOf } from '../../../core/model/card-id.ts';
import type { Wording } from '../../../core/model/event.ts';
import type { Node } from '../../../core/model/node.ts';
import type { Question } from '../../../core/model/question.ts';
import type { WrittenCard } from '../../../markdown/cards/sides.ts';
import { isLogged, wordingsOf } from '../../../quiz/questions/wording.ts';
import { readNodeFile } from '../../../vault/read/node-file.ts';
import type { Vault } from '../../../vault/read/open.ts';

/** One kind of change, worked out for the chosen cards. */
export interface CardsChange {
  /** What is done to so many cards, as an order and as an undo names it: "Suspend 3 cards", "suspending 3 cards". */
  say(cards: string): [order: string, about: string];
  changed: Question[];
  parts: Omit<Part, 'key'>[];
  /** What the change means. Said only if some card changes. */
  effects: string[];
  /** The chosen cards that stay as they are, and why. */
  leftOut: string[];
}

/** A note with some of its cards chosen. */
export interface ChosenInNote {
  file: { node: Node; bytes: Uint8Array };
  note: CardNote;
  cards: Set<Card>;
  /** The written cards of which at least one direction or gap is chosen. */
  written: WrittenCard[];
}

/** Reads the notes that hold these questions. Terms and bank items are no text in a note's cards, and are left out. */
export function inNotes(vault: Vault, questions: readonly Question[]): { notes: ChosenInNote[]; leftOut: string[] } {
  const cards = questions.filter(({ origin }) => origin === 'card');
  const notes = [...groupBy(cards, ({ node }) => node ?? '')].map(([id, own]): ChosenInNote => {
    const file = readNodeFile(vault.store, vault.tree.find(id).path);
    const note = readCardNote(file.node, vault.cardSyntax);
    const ids = new Set(own.map((question) => ownIdOf(question.id)));
    const chosen = new Set(note.cards.filter((card) => ids.has(card.id)));
    const written = note.written.filter((one) => one.cards.some((card) => chosen.has(card)));
    return { file, note, cards: chosen, written };
  });
  const others = questions.length - cards.length;
  const why = 'Bank items and terms can be suspended or reset here; for anything else, use an editor';
  return { notes, leftOut: left(others, why) };
}

/** A line of the summary for cards that stay as they are. None if there are none. */
export function left(count: number, why: string): string[] {
  return count === 0 ? [] : [`Left as ${count === 1 ? 'it is' : 'they are'}: ${many(count, 'card')}. ${why}.`];
}

/** A line of the summary for the directions and gaps that were not chosen, but share their text with one that was. */
export function alongWith(changed: readonly Question[], chosen: readonly Question[]): string[] {
  const ids = new Set(chosen.map(({ id }) => id));
  const count = changed.filter(({ id }) => !ids.has(id)).length;
  if (count === 0) return [];
  return [
    `That includes ${many(count, 'card')} that you did not choose: the directions or gaps of one text go together.`,
  ];
}

/** The words of the questions that the evidence lacks, by which an event about one follows it through a later edit. */
export function unloggedWordings({ evidence, catalog }: Vault, questions: readonly Question[]): Wording[] {
  const { cards } = evidence().totals;
  const unlogged = questions.filter((question) => !isLogged(question, cards.get(question.id)));
  return wordingsOf(unlogged, (id) => catalog.neighboursOf(id));
}
