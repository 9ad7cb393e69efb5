import type { Coverage } from '../../core/model/coverage.ts';
import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import { termCards } from '../../markdown/body/entries.ts';
import { wasAnswered } from '../../progress/card-record.ts';
import type { Totals } from '../../progress/totals.ts';
import { byNode } from '../../quiz/bank/owners.ts';
import type { Vault } from '../read/open.ts';

/** Counts how many of a node's cards and bank items were answered; or of its terms, if it has neither. */
export class CoverageReader {
  readonly #vault: Vault;
  readonly #totals: Totals;
  #bank: Map<string | null, Question[]> | undefined;

  constructor(vault: Vault) {
    this.#vault = vault;
    this.#totals = vault.evidence().totals;
  }

  of(node: Node): Coverage {
    const { index, banks } = this.#vault;
    this.#bank ??= byNode(banks().questions.filter(({ answer }) => answer !== null));
    const items = this.#bank.get(node.id) ?? [];
    if (!this.#hasHistory(node)) {
      return { seen: 0, total: index.tally(node).count + items.length || termCards(node).length };
    }
    const { cards, terms } = index.of(node);
    const records = (cards.length + items.length > 0 ? [...cards, ...items] : terms)
      .map(({ id }) => this.#totals.cards.get(id))
      .filter((record) => !record?.suspended);
    return { seen: records.filter(wasAnswered).length, total: records.length };
  }

  /** Null for a node with no evidence, which spares a view of the whole vault from reading every card. */
  ifAnswered(node: Node): Coverage | null {
    return this.#hasHistory(node) ? this.of(node) : null;
  }

  #hasHistory({ id }: Node): boolean {
    return this.#totals.nodes.has(id) || this.#totals.cards.byFile.has(id);
  }
}
