import type { Node } from '../../../core/model/node.ts';
import type { Question } from '../../../core/model/question.ts';
import type { Planned } from '../../../core/model/quiz-event.ts';
import { passes } from '../../../core/model/result.ts';
import { shuffled } from '../../../core/random.ts';
import { wasAnswered } from '../../../progress/card-record.ts';
import { type Mistake, openMistakes } from '../../../progress/mistakes.ts';
import { byNode } from '../../bank/owners.ts';
import { nodeIdOf } from '../../proctor/state.ts';
import { fingerprintOf } from '../../questions/identity.ts';
import type { Material } from '../style.ts';
import { FORMS, type Form, formSlot, parallelSlot, plainSlot } from './briefs.ts';

/** Draws a unit quiz's items: unseen stored questions, and slots if an agent is there to fill them. */
export class Picker {
  readonly unseen: Unseen;
  readonly #material: Material;
  readonly #fresh: boolean;
  readonly #mistakes: Map<string | null, Mistake[]>;
  readonly #slots = new Map<Node, number>();

  constructor(material: Material, fresh: boolean) {
    this.unseen = new Unseen(material);
    this.#material = material;
    this.#fresh = fresh;
    this.#mistakes = byNode(openMistakes(material.totals));
  }

  /** How many questions the nodes can give, counted no further than `enough`. */
  supply(nodes: readonly Node[], enough: number): number {
    let count = 0;
    for (const node of nodes) {
      count += this.#fresh ? enough : this.unseen.of(node).length;
      if (count >= enough) return enough;
    }
    return count;
  }

  /** Open mistakes, then a failed last test, then not yet proven. The seed breaks ties. */
  weakestFirst(nodes: readonly Node[]): Node[] {
    return shuffled(nodes, this.#material.random)
      .map((node) => ({ node, need: this.#need(node) }))
      .sort((a, b) => b.need - a.need)
      .map(({ node }) => node);
  }

  /** One item of each required form, and one for every node: a slot if possible, as only a slot can ask at its level. */
  own(nodes: readonly Node[], wanted: number): Planned[] {
    const items: Planned[] = [];
    const lacking = (): Node[] => nodes.filter(({ id }) => !items.some((item) => nodeIdOf(item) === id));
    for (const [turn, form] of FORMS.entries()) {
      const open = lacking();
      const candidates = items.length + open.length < wanted ? nodes : open;
      const stored = this.#fresh && candidates === open ? undefined : this.#withForm(candidates, form);
      const slotNode = open[0] ?? nodes[turn % nodes.length];
      if (stored) items.push(stored);
      else if (this.#fresh && slotNode) items.push({ slot: formSlot(slotNode, form) });
    }
    for (const node of lacking()) items.push(...(this.#fresh ? [this.#slot(node)] : this.#draw(node)));
    for (const node of this.#fresh ? nodes : []) {
      if (items.length < wanted && !items.some(({ slot }) => slot?.node === node.id)) items.push(this.#slot(node));
    }
    return this.#topUp(items, nodes, wanted);
  }

  /** `nodes` come weakest first. `forms` are those that the branch itself could not give. */
  earlier(nodes: readonly Node[], wanted: number, forms: readonly Form[]): Planned[] {
    const withForms = new Set(this.#material.stock.bank.flatMap(({ form, node }) => (form ? [node] : [])));
    const candidates = nodes.filter(({ id }) => withForms.has(id));
    const items = forms.flatMap((form) => this.#withForm(candidates, form) ?? []).slice(0, wanted);
    const weak = nodes.filter((node) => this.#need(node) > 1);
    const furtherMistakes = weak.flatMap((node) => (this.#mistakes.get(node.id) ?? []).slice(1).map(() => node));
    for (const node of [...weak, ...furtherMistakes, ...nodes.slice(weak.length)]) {
      if (items.length === wanted) break;
      // Only a question written for the mistake may close it; answering another card of the node proves nothing.
      const mistake = this.#fresh ? this.#mistakes.get(node.id)?.shift() : undefined;
      items.push(...(mistake ? [{ slot: parallelSlot(node, mistake), parallel: mistake.question }] : this.#draw(node)));
    }
    return this.#topUp(items, nodes, wanted);
  }

  /** Each further item goes to the node that has fewest. */
  #topUp(items: Planned[], nodes: readonly Node[], wanted: number): Planned[] {
    for (let round = 0; round < wanted; round += 1) {
      for (const node of nodes) {
        if (items.length >= wanted) return items;
        if (items.filter((item) => nodeIdOf(item) === node.id).length <= round) items.push(...this.#draw(node));
      }
    }
    return items;
  }

  #draw(node: Node): Planned[] {
    const [best] = this.unseen.of(node);
    if (this.#fresh && (best === undefined || best.type === 'choice')) return [this.#slot(node)];
    const question = this.unseen.take(node);
    return question ? [{ question }] : [];
  }

  #slot(node: Node): Planned {
    const turn = this.#slots.get(node) ?? 0;
    this.#slots.set(node, turn + 1);
    return { slot: plainSlot(node, turn) };
  }

  #withForm(nodes: readonly Node[], form: Form): Planned | undefined {
    for (const node of nodes) {
      const question = this.unseen.take(node, form);
      if (question) return { question };
    }
    return undefined;
  }

  #need({ id, fields }: Node): number {
    if (this.#mistakes.has(id)) return 3;
    const { pass_threshold } = this.#material.settings.scheduling;
    if (fields.last_result !== null && !passes(fields.last_result, pass_threshold)) return 2;
    return fields.status === 'learning' ? 1 : 0;
  }
}

/** The stored questions that the learner has never been shown. Each can be taken once. */
class Unseen {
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

  /** The questions not yet taken, of the nodes that `of` was called for. */
  rest(): Question[] {
    return [...this.#left.values()].flat();
  }

  /** A question that is stored twice is unseen only once. */
  #claim(question: Question): boolean {
    const fingerprint = fingerprintOf(question);
    const { cards, unanswered } = this.#totals;
    if (wasAnswered(cards.get(question.id)) || unanswered.has(question.id) || this.#fingerprints.has(fingerprint))
      return false;
    this.#fingerprints.add(fingerprint);
    return true;
  }
}

function rankOf({ origin, type }: Question): number {
  if (origin === 'term') return 2;
  return type === 'choice' || type === 'true_false' ? 1 : 0;
}
