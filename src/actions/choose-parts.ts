import { idInVault } from '../changes/prerequisites.ts';
import type { Part, Proposal } from '../changes/proposal.ts';
import { LstackError } from '../core/errors.ts';
import { nameKey } from '../core/natural-order.ts';
import type { Node } from '../core/node.ts';
import { decode } from '../markdown/encoding.ts';
import { isReadable, readNode } from '../markdown/read-node.ts';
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
  const chosen = names.map((name) => keyOf(name) ?? keyOf((tree && idInVault(tree, name)) ?? name) ?? name);
  if (chosen.every(keyOf)) refuseLooseEnds(parts, new Set(chosen));
  return chosen;
}

function namesOf({ key, writes }: Part): string[] {
  return [key, ...writes.map(({ path }) => path)];
}

/** Each chosen node must find its parent and its prerequisites, so none of these may be a new node that is left out. */
function refuseLooseEnds(parts: readonly Part[], chosen: ReadonlySet<string>): void {
  const leftOut = parts.filter(({ key }) => !chosen.has(key));
  const creators = new Map(leftOut.flatMap((part) => created(part).map(({ path }) => [path, part.key] as const)));
  if (creators.size === 0) return;
  const byId = new Map(leftOut.flatMap((part) => nodesIn(created(part)).map(({ id }) => [nameKey(id), part.key])));
  for (const part of parts.filter(({ key }) => chosen.has(key))) {
    // A node's parent is the file that has the name of its folder.
    const above = foldersAbove(created(part)).flatMap((folder) => creators.get(`${folder}.md`) ?? []);
    if (above.length > 0) throw yetToCreate(`${part.key} goes under`, above);
    const prereqs = nodesIn(part.writes).flatMap(({ fields }) => fields.prereqs);
    const needed = prereqs.flatMap((id) => byId.get(nameKey(id)) ?? []);
    if (needed.length > 0) throw yetToCreate(`${part.key} needs`, needed);
  }
}

function created({ writes }: Part): Part['writes'] {
  return writes.filter(({ before }) => before === null);
}

function nodesIn(writes: Part['writes']): Node[] {
  return writes
    .flatMap(({ path, after }) => (after && /^kb\/.*\.md$/.test(path) ? [readNode(path, decode(after).text)] : []))
    .filter(isReadable);
}

function yetToCreate(subject: string, keys: readonly string[]): LstackError {
  const names = keys.join(' and ');
  const problem = `${subject} ${names}, which this proposal has yet to create`;
  return new LstackError('refused', `${problem}, so nothing was written. Choose ${names} too.`);
}
