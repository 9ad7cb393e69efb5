import * as z from 'zod/mini';
import { openVault } from '../vault/open.ts';
import { quizzedNodes } from '../vault/quizzed-nodes.ts';
import { glossaryEntries } from '../views/glossary.ts';
import { action } from './action.ts';

/** The glossary as data. A definition is an answer, so it is null while a quiz on its node is open. */
export const terms = action(z.strictObject({}), (context) => {
  const vault = openVault(context);
  const quizzed = quizzedNodes(vault);
  return {
    terms: glossaryEntries(vault.tree.nodes).map(({ name, term, definition, node: { id, title, path } }) => ({
      name,
      term,
      definition: quizzed.has(id) ? null : definition,
      node: { id, title, path },
    })),
  };
});
