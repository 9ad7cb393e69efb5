import type { Part, Proposal } from '../changes/proposal.ts';
import { LstackError } from '../core/errors.ts';
import { nameKey } from '../core/natural-order.ts';
import type { Tree } from '../core/tree.ts';
import type { Context } from '../vault/context.ts';
import { openVault } from '../vault/open.ts';
import { foldersAbove } from '../vault/transaction.ts';

/**
 * The keys of the parts that the learner means, by key, by path, or by a node's title or alias as anywhere else.
 * A name that means none is passed on, and the apply then says which parts there are.
 */
export function chooseParts(context: Context, { parts }: Proposal, names: readonly string[]): string[] {
  const keys = new Map(parts.flatMap((part) => namesOf(part).map((name) => [nameKey(name), part.key] as const)));
  const keyOf = (name: string): string | undefined => keys.get(nameKey(name.trim()));
  const tree = names.every(keyOf) ? null : openVault(context).tree;
  const chosen = names.map((name) => keyOf(name) ?? (tree && idIn(tree, name)) ?? name);
  if (chosen.every(keyOf)) refuseOrphans(parts, new Set(chosen.map(keyOf)));
  return chosen;
}

function namesOf({ key, writes }: Part): string[] {
  return [key, ...writes.map(({ path }) => path)];
}

function idIn(tree: Tree, name: string): string | null {
  try {
    return tree.find(name).id;
  } catch (error) {
    if (error instanceof LstackError && error.code === 'not_found') return null;
    throw error;
  }
}

/** A node's parent is the file that has the name of its folder. */
function refuseOrphans(parts: readonly Part[], chosen: ReadonlySet<string | undefined>): void {
  const created = ({ writes }: Part): Part['writes'] => writes.filter(({ before }) => before === null);
  const leftOut = parts.filter(({ key }) => !chosen.has(key));
  const creators = new Map(leftOut.flatMap((part) => created(part).map(({ path }) => [path, part.key] as const)));
  for (const part of parts.filter(({ key }) => chosen.has(key))) {
    const above = foldersAbove(created(part)).flatMap((folder) => creators.get(`${folder}.md`) ?? []);
    if (above.length === 0) continue;
    const problem = `${part.key} goes under ${above.join(' and ')}, which this proposal has yet to create`;
    throw new LstackError('refused', `${problem}, so nothing was written. Choose ${above.join(' and ')} too.`);
  }
}
