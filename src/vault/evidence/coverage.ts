import type { Coverage } from '../../core/model/coverage.ts';
import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import { termCards } from '../../markdown/body/entries.ts';
import { cardsOf, tallyCards } from '../../markdown/cards/cards.ts';
import type { Totals } from '../../progress/totals.ts';
import { byNode } from '../../quiz/bank/owners.ts';
import { openBanks } from '../read/banks.ts';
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
    const { root, tree, cardSyntax } = this.#vault;
    this.#bank ??= byNode(openBanks(root, tree).questions.filter(({ answer }) => answer !== null));
    const items = (this.#bank.get(node.id) ?? []).map(({ id }) => id);
    if (!this.#totals.nodes.has(node.id)) {
      return { seen: 0, total: tallyCards(node, cardSyntax).count + items.length || termCards(node).length };
    }
    const { cards } = cardsOf(node, cardSyntax);
    const own = cards.length + items.length > 0 ? cards : termCards(node);
    const ids = [...own.map(({ id }) => `${node.id}#${id}`), ...items].filter((id) => !this.#totals.suspended.has(id));
    return { seen: ids.filter((id) => this.#totals.answered.has(id)).length, total: ids.length };
  }

  /** Null for a node with no evidence, which spares a view of the whole vault from reading every card. */
  ifAnswered(node: Node): Coverage | null {
    return this.#totals.nodes.has(node.id) ? this.of(node) : null;
  }
}
