import { isDeck, type Node } from '../model/node.ts';
import type { Tree } from '../model/tree.ts';
import { MOST_IN_A_REVIEW } from '../schedule/budget.ts';
import { restsOnTests } from '../schedule/placing.ts';
import { partsFirst, takeTurns } from '../schedule/turns.ts';

/** How many new cards a day may bring. */
export interface NewCardLimits {
  vault: number;
  /** By the id of the node that limits its branch. */
  branches: ReadonlyMap<string, number>;
}

/** Deals out the unseen cards day by day, by the queue's own turns. A card is only its node here. */
export class UnseenCards {
  readonly #tree: Tree;
  readonly #most: number;
  readonly #left: Map<Node, number>;
  /** The nodes that have given cards, the latest last. */
  readonly #earlier = new Set<Node>();

  /** `unseen` is by node id. */
  constructor(tree: Tree, unseen: ReadonlyMap<string, number>, { vault, branches }: NewCardLimits) {
    const limitOf = (node: Node): number | null => branches.get(node.id) ?? null;
    const isAsWritten = tree.nodes.every((node) => node.newCardsPerDay === limitOf(node));
    this.#tree = isAsWritten
      ? tree
      : tree.withNodes(tree.nodes.map((node) => ({ ...node, newCardsPerDay: limitOf(node) })));
    this.#most = vault;
    const nodes = partsFirst(
      this.#tree,
      this.#tree.nodes.filter(({ id }) => unseen.has(id)),
    );
    this.#left = new Map(nodes.map((node) => [node, unseen.get(node.id) ?? 0]));
  }

  /** One day's new cards in the order of asking. `met` has those met earlier that day, by node id. */
  offer(isOpen: (id: string) => boolean, met: ReadonlyMap<string, number> = new Map()): Node[] {
    const given = new Map<Node, number>();
    let most = this.#most;
    for (const [id, cards] of met) {
      const node = this.#tree.get(id);
      if (node) given.set(node, cards);
      most -= cards;
    }
    const turns = {
      tree: this.#tree,
      nodes: [...this.#left.keys()],
      cardsOf: (node: Node): Node[] => (isOpen(node.id) ? Array<Node>(this.#left.get(node) ?? 0).fill(node) : []),
      given,
      earlier: [...this.#earlier],
      unlimited: new Set<Node>(),
    };
    return takeTurns(turns, Math.min(most, MOST_IN_A_REVIEW));
  }

  meet(offered: readonly Node[]): void {
    for (const node of offered) {
      const left = (this.#left.get(node) ?? 0) - 1;
      if (left > 0) this.#left.set(node, left);
      else this.#left.delete(node);
      this.#earlier.delete(node);
      this.#earlier.add(node);
    }
  }

  /** How many cards of these nodes are still unseen. */
  leftIn(nodes: readonly Node[]): number {
    return nodes.reduce((sum, { id }) => sum + (this.#left.get(this.#tree.find(id)) ?? 0), 0);
  }
}

export function givesNewCards(node: Node): boolean {
  return !restsOnTests(node.fields) && (node.fields.status !== 'new' || isDeck(node));
}
