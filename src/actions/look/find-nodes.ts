import * as z from 'zod/mini';
import { search } from '../../markdown/body/search.ts';
import { openVault } from '../../vault/read/open.ts';
import { action } from '../action.ts';

/** The first few of `list`, by name alone. It reads no bank and counts no card, so it keeps up with typing. */
export const findNodes = action(z.strictObject({ words: z.string(), most: z.int() }), (context, { words, most }) => {
  const {
    tree: { nodes },
    cardSyntax,
  } = openVault(context);
  const found = words.trim() === '' ? nodes : search(nodes, words, cardSyntax).map(({ node }) => node);
  return found.slice(0, most).map(({ id, title }) => ({ id, title }));
});
