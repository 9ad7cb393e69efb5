import type { Day } from '../core/day.ts';
import type { Node } from '../core/node.ts';
import type { Question } from '../core/question.ts';
import { type Random, shuffled } from '../core/random.ts';
import type { Scheduling } from '../core/settings.ts';
import type { CardSyntax } from '../markdown/card-syntax.ts';
import { cardsOf } from '../markdown/cards.ts';
import { termCards } from '../markdown/entries.ts';
import { type Climb, READINESS, type Readiness, readinessOf } from '../progress/question-ladder.ts';
import type { Totals } from '../progress/totals.ts';
import { whyBlocked } from './assets.ts';
import { byNode } from './bank/by-node.ts';
import { cardQuestion } from './card-question.ts';
import { editionOf } from './identity.ts';

export interface StockSources {
  cardSyntax: CardSyntax;
  bank: readonly Question[];
  /** Whether the host can show a question's figures. */
  images: boolean;
  totals: Totals;
  scheduling: Scheduling;
  today: Day;
  random: Random;
}

/** The stored questions that a quiz can draw on, and how the learner stands with each. Nodes are scanned on demand. */
export class Stock {
  /** Every sound bank item in bank order, also those with no node, no answer or a blocked asset. */
  readonly bank: readonly Question[];
  readonly #askable: Map<string | null, Question[]>;
  readonly #sources: StockSources;
  readonly #climbs: Map<string, Climb>;
  readonly #faulty: Set<string>;
  readonly #stored = new Map<Node, Question[]>();
  /** Where a question's card is written. The directions or clozes of one card share a place. */
  readonly #places = new Map<Question, string>();

  constructor(sources: StockSources) {
    this.#sources = sources;
    this.#climbs = sources.totals.climbs;
    this.#faulty = sources.totals.faulty;
    this.bank = this.#sound([...sources.bank]);
    this.#askable = byNode(this.bank.filter((one) => one.answer !== null && whyBlocked(one, sources) === null));
  }

  /** Its cards, then its bank items that have an answer and can be shown, each in the order of their file. */
  stored(node: Node): Question[] {
    const questions = this.#stored.get(node) ?? this.#fromCards(node).concat(this.#askable.get(node.id) ?? []);
    this.#stored.set(node, questions);
    return questions;
  }

  /** The bank items that could be asked as a node's are, but belong to none. */
  withoutNode(): Question[] {
    return this.#askable.get(null) ?? [];
  }

  terms(node: Node): Question[] {
    return this.#sound(termCards(node).map((card) => cardQuestion(card, node.id)));
  }

  /** Its stored questions, or its terms if it has none. */
  deck(node: Node): Question[] {
    const stored = this.stored(node);
    return stored.length > 0 ? stored : this.terms(node);
  }

  /** All that can be asked of a node, best first. Terms come last, for when cards run short. */
  best(node: Node): Question[] {
    return [...this.ranked(this.stored(node)), ...this.ranked(this.terms(node))];
  }

  /** Missed first, then due, then unseen, then the least recently asked. The seed breaks ties. */
  ranked(questions: readonly Question[]): Question[] {
    const met = new Map<string, number>();
    // One side of a card gives away the other, so among equals every card is taken once before any is twice.
    const turnOf = (question: Question): number => {
      const place = this.#places.get(question) ?? question.id;
      const turn = met.get(place) ?? 0;
      met.set(place, turn + 1);
      return turn;
    };
    return shuffled(questions, this.#sources.random)
      .map((question) => ({
        question,
        turn: turnOf(question),
        rank: Math.min(READINESS.indexOf(this.readiness(question)), READINESS.indexOf('resting')),
        last: this.#climbs.get(question.id)?.lastAsked ?? '',
      }))
      .sort((a, b) => a.rank - b.rank || Number(a.last > b.last) - Number(a.last < b.last) || a.turn - b.turn)
      .map(({ question }) => question);
  }

  readiness(question: Pick<Question, 'id'>): Readiness {
    return readinessOf(this.#climbs.get(question.id), this.#sources.today, this.#sources.scheduling);
  }

  #fromCards(node: Node): Question[] {
    const questions = cardsOf(node, this.#sources.cardSyntax).cards.map((card) => {
      const question = cardQuestion(card, node.id);
      this.#places.set(question, `${node.id}:${card.line}`);
      return question;
    });
    return this.#sound(questions);
  }

  /** Leaves out what was voided as faulty and has not been edited since. */
  #sound(questions: Question[]): Question[] {
    return this.#faulty.size === 0 ? questions : questions.filter((one) => !this.#faulty.has(editionOf(one)));
  }
}
