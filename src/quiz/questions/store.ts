import type { Day } from '../../core/model/day.ts';
import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import type { Scheduling } from '../../core/model/settings.ts';
import type { Tree } from '../../core/model/tree.ts';
import { type Random, shuffled } from '../../core/random.ts';
import { type TooSoon, tooSoonOf } from '../../core/schedule/scoring.ts';
import { termCards } from '../../markdown/body/entries.ts';
import { SCHEDULE_COMMENT } from '../../markdown/body/tags.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import type { CardSyntax } from '../../markdown/cards/syntax.ts';
import {
  type CardMemory,
  READINESS,
  type Readiness,
  readinessOf,
  withPluginReview,
} from '../../progress/card-memory.ts';
import { keysShown } from '../../progress/keys-shown.ts';
import type { Totals } from '../../progress/totals.ts';
import { byNode } from '../bank/owners.ts';
import { cardQuestion } from './card-question.ts';
import { promptKept } from './identity.ts';
import { whyBlocked } from './provenance.ts';
import { isWithheld } from './standing.ts';

interface StoreSources {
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
export class QuestionStore {
  /** Every sound bank item in bank order, also those with no node, no answer or a blocked asset. */
  readonly bank: readonly Question[];
  readonly cardSyntax: CardSyntax;
  readonly #askable: Map<string | null, Question[]>;
  readonly #sources: StoreSources;
  readonly #cards: Map<string, CardMemory>;
  readonly #stored = new Map<Node, Question[]>();
  /** Where a cloze's sentence is written. Its gaps share a place. */
  readonly #places = new Map<Question, string>();

  constructor(sources: StoreSources) {
    this.#sources = sources;
    this.cardSyntax = sources.cardSyntax;
    this.#cards = sources.totals.cards;
    this.bank = this.#sound([...sources.bank]);
    this.#askable = byNode(this.bank.filter((one) => one.answer !== null && whyBlocked(one, sources) === null));
  }

  /** Its cards, then its bank items that have an answer and can be shown, each in the order of their file. */
  stored(node: Node): Question[] {
    const questions = this.#stored.get(node) ?? this.#fromCards(node).concat(this.#askable.get(node.id) ?? []);
    this.#stored.set(node, questions);
    return questions;
  }

  hasBankItems({ id }: Node): boolean {
    return this.#askable.has(id);
  }

  /** The bank items that could be asked as a node's are, but belong to none. */
  withoutNode(): Question[] {
    return this.#askable.get(null) ?? [];
  }

  terms(node: Node): Question[] {
    // Where the whole note is read, a term's line is a card already.
    const asked = new Set(node.cardsAnywhere ? this.stored(node).map(({ prompt }) => prompt) : []);
    return this.#sound(termCards(node).flatMap((card) => (asked.has(card.front) ? [] : cardQuestion(card, node.id))));
  }

  /** Its stored questions, or its terms if it has none. */
  deck(node: Node): Question[] {
    const stored = this.stored(node);
    return stored.length > 0 ? stored : this.terms(node);
  }

  /**
   * What a test may ask of a node, best first: one open miss, then the unseen, then those asked longest ago, so that
   * successive tests cover it. Further misses, and then terms, serve only when those run short.
   */
  forTest(node: Node): Question[] {
    return this.withoutSiblings([...this.#inTestOrder(this.stored(node)), ...this.#inTestOrder(this.terms(node))]);
  }

  /** Siblings give one another away: the gaps of a sentence, the directions of a card, and cards with one prompt. */
  withoutSiblings(questions: readonly Question[]): Question[] {
    if (questions.length < 2) return [...questions];
    const [cards, prompts] = [new Set<string>(), new Set<string>()];
    return questions.filter((question) => {
      const card = this.#siblingKey(question);
      // Bank items may share a prompt and differ in their figures.
      const prompt = question.bank ? card : keyOf(question, question.prompt);
      if (cards.has(card) || prompts.has(prompt)) return false;
      cards.add(card);
      prompts.add(prompt);
      return true;
    });
  }

  /** How many stored questions one test could ask of a node. */
  testable(node: Node): number {
    return this.withoutSiblings(this.deck(node)).length;
  }

  /** Null when a test of the node today would count. */
  tooSoon(node: Node): TooSoon | null {
    const { totals, today, scheduling } = this.#sources;
    const days = keysShown(totals, node.id, today);
    return tooSoonOf(node.fields, today, scheduling, { days, of: days.length === 0 ? 0 : this.testable(node) });
  }

  /** Missed first, then due, then unseen, then the least recently asked. The seed breaks ties. */
  ranked(questions: readonly Question[]): Question[] {
    return this.#sorted(questions, (question) =>
      Math.min(READINESS.indexOf(this.readiness(question)), READINESS.indexOf('resting')),
    );
  }

  /** From the evidence, or from a later review in the plugin. */
  memoryOf({ id, plugin_review }: Pick<Question, 'id' | 'plugin_review'>): CardMemory | undefined {
    return withPluginReview(this.#cards.get(id), plugin_review, this.#sources.today);
  }

  /** False if none of its questions can have a memory, so that its cards need not be read. */
  mayHaveMemories(node: Node): boolean {
    return this.#sources.totals.nodes.has(node.id) || this.hasBankItems(node) || node.text.includes(SCHEDULE_COMMENT);
  }

  isUnseen({ id, plugin_review }: Question): boolean {
    return plugin_review === undefined && !this.#cards.has(id);
  }

  isOpenMiss({ id }: Question): boolean {
    return this.#sources.totals.mistakes.has(id);
  }

  readiness(question: Pick<Question, 'id' | 'plugin_review'>): Readiness {
    return readinessOf(this.memoryOf(question), this.#sources.today, this.#sources.scheduling.retention);
  }

  #inTestOrder(questions: readonly Question[]): Question[] {
    const oldestFirst = this.#sorted(questions, () => 0);
    const misses = oldestFirst.filter((question) => this.isOpenMiss(question));
    return [...misses.slice(0, 1), ...oldestFirst.filter((question) => !this.isOpenMiss(question)), ...misses.slice(1)];
  }

  /** By rank, then unseen, then least recently asked. Among equals every card is taken once before any is twice. */
  #sorted(questions: readonly Question[], rankOf: (question: Question) => number): Question[] {
    const met = new Map<string, number>();
    const turnOf = (question: Question): number => {
      const key = this.#siblingKey(question);
      const turn = met.get(key) ?? 0;
      met.set(key, turn + 1);
      return turn;
    };
    return shuffled(questions, this.#sources.random)
      .map((question) => ({
        question,
        turn: turnOf(question),
        rank: rankOf(question),
        last: this.memoryOf(question)?.lastAsked ?? '',
      }))
      .sort((a, b) => a.rank - b.rank || Number(a.last > b.last) - Number(a.last < b.last) || a.turn - b.turn)
      .map(({ question }) => question);
  }

  /** By its two sides in either order, so that a reverse which was written as a card of its own is a sibling too. */
  #siblingKey(question: Question): string {
    const { id, prompt, bank } = question;
    if (bank) return id;
    const answer = question.answer ?? '';
    return (
      this.#places.get(question) ?? keyOf(question, prompt < answer ? `${prompt}\0${answer}` : `${answer}\0${prompt}`)
    );
  }

  #fromCards(node: Node): Question[] {
    const { cards } = cardsOf(node, this.cardSyntax);
    const isTwoWay = (at: number): boolean =>
      node.cardsAnywhere === true && [cards[at - 1]?.line, cards[at + 1]?.line].includes(cards[at]?.line);
    const questions = cards.map((card, at) => {
      const question = cardQuestion(card, node.id);
      // The two directions of a card can differ in their context.
      if (card.form === 'cloze' || isTwoWay(at)) this.#places.set(question, `${node.id}:${card.line}`);
      return question;
    });
    return this.#sound(questions);
  }

  /**
   * Drops the open mistakes that could never be closed, as their question is gone, reworded in an editor or set aside.
   * The others are given the prompt that their question has today.
   */
  dropLostMistakes(tree: Tree): void {
    const { mistakes } = this.#sources.totals;
    const live = new Map(this.bank.map((question) => [question.id, question]));
    for (const id of new Set([...mistakes.values()].map(({ node }) => node))) {
      const node = id === null ? undefined : tree.get(id);
      if (node) for (const question of [...this.stored(node), ...this.terms(node)]) live.set(question.id, question);
    }
    for (const mistake of mistakes.values()) {
      const { question: id, node } = mistake;
      const question = live.get(id);
      // An agent's question is stored nowhere, and is asked again in other words.
      const isFresh = id.includes('#fresh-') && (node === null || tree.get(node) !== undefined);
      if (question) mistakes.set(id, { ...mistake, prompt: promptKept(question, 'incorrect') ?? '' });
      else if (!isFresh && !tree.getUnreadable(node ?? '')) mistakes.delete(id);
    }
  }

  #sound(questions: Question[]): Question[] {
    const { totals } = this.#sources;
    return questions.filter((question) => !totals.suspended.has(question.id) && !isWithheld(question, totals));
  }
}

function keyOf({ node, context = '', options }: Question, sides: string): string {
  return `${node}\0${context}\0${sides}\0${options?.join('\0')}`;
}
