import { hashText } from '../../core/hash.ts';
import { ownIdOf, questionId } from '../../core/model/card-id.ts';
import type { Problem } from '../../core/model/finding.ts';
import type { Node } from '../../core/model/node.ts';
import type { PluginReview } from '../../core/model/plugin-review.ts';
import type { Question } from '../../core/model/question.ts';
import { termCards } from '../../markdown/body/entries.ts';
import type { Section } from '../../markdown/body/sections.ts';
import type { NodeCards } from '../../markdown/cards/cards.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import type { CardSyntax } from '../../markdown/cards/syntax.ts';
import type { LiveCard } from '../../progress/wordings.ts';
import { cardQuestion } from './card-question.ts';
import { fingerprintOf } from './identity.ts';

/** What scheduling needs of a stored question. None of it takes parsing a note once the note is in the index. */
export interface IndexedCard extends LiveCard {
  node: string | null;
  plugin_review?: PluginReview | undefined;
  isBankItem: boolean;
  /** Siblings give one another away. They share one of these two numbers, which count within their note. */
  family: number;
  samePrompt: number;
}

export interface IndexedNote {
  cards: IndexedCard[];
  terms: IndexedCard[];
}

/** What lint needs of a note's cards. */
export interface CardTally {
  count: number;
  problems: Problem[];
  /** A front has several lines, as that of a choice does. */
  mayHaveChoices: boolean;
}

/** A note's cards and terms in full. */
export interface ParsedNote extends NodeCards {
  questions: Question[];
  terms: Question[];
}

type Row = [
  own: string,
  fingerprint: string,
  isPinned: number,
  family: number,
  samePrompt: number,
  review?: PluginReview,
];

/** A note's line in the saved index. Each part is JSON, and empty until it is first needed. */
interface Saved {
  hash: string;
  tally: string;
  rows: string;
}

interface Opened {
  saved: Saved;
  tally?: CardTally;
  indexed?: IndexedNote;
  parsed?: ParsedNote;
}

/** Each note's cards, by the hash of the note's text. It can be thrown away at any time. */
export class CardIndex {
  readonly syntax: CardSyntax;
  /** Characters of notes that were parsed for the index since it was loaded or saved. */
  unsaved = 0;
  readonly #load: () => string;
  readonly #opened = new WeakMap<Node, Opened>();
  #saved: Map<string, Saved> | undefined;

  /** `load` gives what `save` gave earlier, or nothing. It is called when the first note is looked up. */
  constructor(syntax: CardSyntax, load: () => string = (): string => '') {
    this.syntax = syntax;
    this.#load = load;
  }

  of(node: Node): IndexedNote {
    const opened = this.#open(node);
    if (opened.indexed) return opened.indexed;
    const { cards, terms } = this.#part(node, 'rows', () => rowsOf(node, this.parsed(node)));
    const cardOf = (row: Row): IndexedCard => ({
      id: questionId(node.id, row[0]),
      node: node.id,
      fingerprint: row[1],
      isPinned: row[2] === 1,
      isBankItem: false,
      family: row[3],
      samePrompt: row[4],
      plugin_review: row[5],
    });
    opened.indexed = { cards: cards.map(cardOf), terms: terms.map(cardOf) };
    return opened.indexed;
  }

  tally(node: Node, sections?: readonly Section[]): CardTally {
    const opened = this.#open(node);
    opened.tally ??= this.#part(node, 'tally', () => {
      const { cards, problems } = opened.parsed ?? cardsOf(node, this.syntax, sections);
      return { count: cards.length, problems, mayHaveChoices: cards.some(({ front }) => front.includes('\n')) };
    });
    return opened.tally;
  }

  parsed(node: Node): ParsedNote {
    const opened = this.#open(node);
    opened.parsed ??= parseNote(node, this.syntax);
    return opened.parsed;
  }

  /** Differs once a card of these nodes is added, reworded, moved or deleted. */
  hashOfCards(nodes: readonly Node[]): string {
    return hashText(
      nodes
        .map((node) => {
          const { saved } = this.#open(node);
          if (saved.rows === '') this.of(node);
          // The rows begin with the hash of their words.
          return node.id + saved.rows.slice(0, saved.rows.indexOf(','));
        })
        .join(),
    );
  }

  /** The index of these nodes, one to a line. */
  save(nodes: readonly Node[]): string {
    this.unsaved = 0;
    return nodes
      .flatMap(({ path }) => {
        const saved = this.#saved?.get(path);
        return saved?.tally || saved?.rows
          ? `${JSON.stringify(path)}\t${saved.hash}\t${saved.tally}\t${saved.rows}\n`
          : [];
      })
      .join('');
  }

  #part<Value>(node: Node, name: 'tally' | 'rows', compute: () => Value): Value {
    const { saved } = this.#open(node);
    if (saved[name] !== '') return JSON.parse(saved[name]);
    const value = compute();
    saved[name] = JSON.stringify(value);
    this.unsaved += node.text.length;
    return value;
  }

  #open(node: Node): Opened {
    const known = this.#opened.get(node);
    if (known) return known;
    this.#saved ??= linesOf(this.#load());
    const hash = hashText(node.text) + (node.cardsAnywhere ? '+' : '');
    let saved = this.#saved.get(node.path);
    if (saved?.hash !== hash) saved = { hash, tally: '', rows: '' };
    this.#saved.set(node.path, saved);
    const opened = { saved };
    this.#opened.set(node, opened);
    return opened;
  }
}

function linesOf(text: string): Map<string, Saved> {
  const saved = new Map<string, Saved>();
  for (const line of text.split('\n').slice(0, -1)) {
    const [path = '""', hash = '', tally = '', rows = ''] = line.split('\t');
    saved.set(JSON.parse(path), { hash, tally, rows });
  }
  return saved;
}

export function parseNote(node: Node, syntax: CardSyntax): ParsedNote {
  const read = cardsOf(node, syntax);
  // Where the whole note is read, a term's line is a card already.
  const asked = new Set(node.cardsAnywhere ? read.cards.map(({ front }) => front) : []);
  const terms = termCards(node).flatMap((card) => (asked.has(card.front) ? [] : cardQuestion(card, node.id)));
  return { ...read, questions: read.cards.map((card) => cardQuestion(card, node.id)), terms };
}

function rowsOf(
  { cardsAnywhere }: Node,
  { cards, questions, terms }: ParsedNote,
): { words: string; cards: Row[]; terms: Row[] } {
  const families = new Map<string, number>();
  const familyOf = (key: string): number => families.get(key) ?? families.set(key, families.size).size - 1;
  const rowOf = (question: Question, at: number): Row => {
    const { prompt, context = '', options, plugin_review } = question;
    const card = question.origin === 'card' ? cards[at] : undefined;
    const keyOf = (words: string): string => `${context}\0${words}\0${options?.join('\0')}`;
    // The gaps of a sentence share a line. So do the two directions of a card, which can differ in their context.
    const isByLine =
      card?.form === 'cloze' || (cardsAnywhere && [cards[at - 1]?.line, cards[at + 1]?.line].includes(card?.line ?? 0));
    // By its two sides in either order, a reverse that was written as a card of its own is a sibling too.
    const ofCard = familyOf(isByLine ? String(card?.line) : keyOf([prompt, question.answer].sort().join('\0')));
    const row: Row = [
      ownIdOf(question.id),
      fingerprintOf(question),
      Number(card?.hasBlockId === true),
      ofCard,
      familyOf(keyOf(prompt)),
    ];
    if (plugin_review) row[5] = plugin_review;
    return row;
  };
  const words = hashText(
    [...questions, ...terms].map(({ id, context, prompt, answer }) => [ownIdOf(id), context, prompt, answer]).join(),
  );
  return { words, cards: questions.map(rowOf), terms: terms.map(rowOf) };
}
