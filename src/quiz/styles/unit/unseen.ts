import type { Node } from '../../../core/node.ts';
import type { Question } from '../../../core/question.ts';
import { fingerprintOf } from '../../identity.ts';
import type { Material } from '../../style.ts';

/** The stored questions that the learner has never been shown. Each can be taken once. */
export class Unseen {
  readonly #stock: Material['stock'];
  readonly #totals: Material['totals'];
  readonly #fingerprints = new Set<string>();
  readonly #left = new Map<Node, Question[]>();

  constructor({ stock, totals }: Material) {
    this.#stock = stock;
    this.#totals = totals;
    for (const { fingerprints } of totals.nodes.values()) for (const one of fingerprints) this.#fingerprints.add(one);
  }

  /** Best first: answers to produce, then answers to pick, then terms. */
  of(node: Node): Question[] {
    const known = this.#left.get(node);
    if (known !== undefined) return known;
    const stock = this.#stock;
    const all = [...stock.ranked(stock.stored(node)), ...stock.ranked(stock.terms(node))];
    const left = stock
      .withoutSiblings(all.filter((question) => this.#claim(question)))
      .sort((a, b) => rankOf(a) - rankOf(b));
    this.#left.set(node, left);
    return left;
  }

  take(node: Node, form?: string): Question | undefined {
    const left = this.of(node);
    const place = left.findIndex((question) => form === undefined || question.form === form);
    return place < 0 ? undefined : left.splice(place, 1)[0];
  }

  /** Of the nodes that were looked at. */
  rest(): Question[] {
    return [...this.#left.values()].flat();
  }

  /** A question that is stored twice is unseen only once. */
  #claim(question: Question): boolean {
    const fingerprint = fingerprintOf(question);
    const { answered, unanswered } = this.#totals;
    if (answered.has(question.id) || unanswered.has(question.id) || this.#fingerprints.has(fingerprint)) return false;
    this.#fingerprints.add(fingerprint);
    return true;
  }
}

function rankOf({ origin, type }: Question): number {
  if (origin === 'term') return 2;
  return type === 'choice' || type === 'true_false' ? 1 : 0;
}
