import * as z from 'zod/mini';
import { nameKey } from '../core/natural-order.ts';
import type { Node } from '../core/node.ts';
import { cardsOf } from '../markdown/cards.ts';
import { byNode } from '../quiz/bank/by-node.ts';
import { openBanks } from '../vault/banks.ts';
import { firstError } from '../vault/node-file.ts';
import { openVault } from '../vault/open.ts';
import { action } from './action.ts';

export const list = action(
  z.strictObject({
    words: z
      .optional(z.string())
      .check(z.describe('Keep the nodes that have all of these words in their path, title, aliases or body.')),
  }),
  (context, input) => {
    const { root, tree, cardSyntax } = openVault(context);
    const bank = byNode(openBanks(root, tree).questions);
    const words = nameKey(input.words ?? '').match(/\S+/g) ?? [];
    const nodes = tree.nodes
      .filter((node) => words.length === 0 || mentionsAll(node, words))
      .map((node) => ({
        id: node.id,
        title: node.title,
        path: node.path,
        parent: tree.parentOf(node)?.id ?? null,
        status: node.fields.status,
        next_review: node.fields.next_review,
        cards: cardsOf(node, cardSyntax).cards.length,
        bank: bank.get(node.id)?.length ?? 0,
      }));
    return { nodes, unreadable: tree.unreadable.map(firstError) };
  },
);

function mentionsAll({ path, title, aliases, text, bodyStart }: Node, words: readonly string[]): boolean {
  const searched = nameKey([path, title, ...aliases, text.slice(bodyStart)].join('\n'));
  return words.every((word) => searched.includes(word));
}
