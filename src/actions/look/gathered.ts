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
