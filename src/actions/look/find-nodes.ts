import * as z from 'zod/mini';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { searchNames } from '../../markdown/body/search.ts';
import { openVault } from '../../vault/read/open.ts';
import { action } from '../action.ts';

/** The first few nodes by their names alone, to keep up with typing. */
export const findNodes = action(z.strictObject({ words: z.string(), most: z.int() }), (context, { words, most }) => {
  const { tree } = openVault(context);
  const found = words.trim() === '' ? tree.nodes : searchNames(tree.nodes, words);
  return found.slice(0, most).map((node) => {
    return { id: node.id, title: node.title, name: nameOf(tree, node), parent: tree.parentOf(node)?.title ?? null };
  });
});

/** What to put in a box that names a node: its title, unless that could mean another. */
export function nameOf(tree: Tree, node: Node): string {
  const key = nameKey(node.title);
  const isShared = tree.nodes.some((one) => one !== node && (nameKey(one.title) === key || nameKey(one.id) === key));
  return isShared ? node.id : node.title;
}
