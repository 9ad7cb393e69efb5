import * as z from 'zod/mini';
import { entriesOf } from '../../markdown/body/entries.ts';
import { openVault } from '../../vault/read/open.ts';
import { action } from '../action.ts';

/** One section of every node that has it, in tree order. */
export const gathered = action(z.strictObject({ section: z.string() }), (context, { section }) =>
  openVault(context)
    .tree.nodes.map((node) => ({
      id: node.id,
      title: node.title,
      path: node.path,
      entries: entriesOf(node, section).map(({ text }) => text),
    }))
    .filter(({ entries }) => entries.length > 0),
);

/** The id of the node at this path, from the vault's folder or from `kb/`. */
export const nodeAtPath = action(z.strictObject({ path: z.string() }), (context, { path }): string | null => {
  const { tree, settings } = openVault(context);
  const paths = [settings.layout.pathPrefix + path, path].map((one) => one.normalize());
  return paths.flatMap((one) => tree.nodes.find((node) => node.path.normalize() === one)?.id ?? [])[0] ?? null;
});
