import * as z from 'zod/mini';
import { sortNaturally } from '../core/natural-order.ts';
import type { Node } from '../core/node.ts';
import { tallyCards } from '../markdown/cards.ts';
import { byNode } from '../quiz/bank/by-node.ts';
import { openBanks } from '../vault/banks.ts';
import { openVault } from '../vault/open.ts';
import { quizzedNodes } from '../vault/quizzed-nodes.ts';
import { glossaryName } from '../views/glossary.ts';
import { action } from './action.ts';
import { shownTerms } from './shown-terms.ts';

/** The glossary as data. While a quiz on a node is open, none of its definitions can be had. */
export const terms = action(z.strictObject({}), (context) => {
  const vault = openVault(context);
  const quizzed = quizzedNodes(vault);
  const bank = byNode(openBanks(vault.root, vault.tree).questions);
  const stored = (node: Node): number => tallyCards(node, vault.cardSyntax).count + (bank.get(node.id)?.length ?? 0);
  const all = vault.tree.nodes.flatMap((node) =>
    shownTerms(node, () => stored(node)).map(({ term, definition, question }) => ({
      name: glossaryName(term),
      term,
      definition: quizzed.has(node.id) ? null : definition,
      question: quizzed.has(node.id) ? null : question,
      node: { id: node.id, title: node.title, path: node.path },
    })),
  );
  return { today: vault.today, terms: sortNaturally(all, ({ name }) => name) };
});
