import * as z from 'zod/mini';
import { sortNaturally } from '../core/natural-order.ts';
import { termsOf } from '../markdown/entries.ts';
import { openVault } from '../vault/open.ts';
import { quizzedNodes } from '../vault/quizzed-nodes.ts';
import { glossaryName } from '../views/glossary.ts';
import { action } from './action.ts';

/** The glossary as data. A definition is an answer, so it is null while a quiz on its node is open. */
export const terms = action(z.strictObject({}), (context) => {
  const vault = openVault(context);
  const quizzed = quizzedNodes(vault);
  const all = vault.tree.nodes.flatMap((node) =>
    termsOf(node).map(({ term, definition }) => ({
      name: glossaryName(term),
      term,
      definition: quizzed.has(node.id) ? null : definition,
      node: { id: node.id, title: node.title, path: node.path },
    })),
  );
  return { terms: sortNaturally(all, ({ name }) => name) };
});
