import * as z from 'zod/mini';
import { type Move, planMove } from '../../changes/move/move.ts';
import { whyNotAnId } from '../../changes/node/id.ts';
import { commandLine } from '../../core/command-line.ts';
import { LstackError } from '../../core/errors.ts';
import type { Node } from '../../core/model/node.ts';
import { lastStep } from '../../core/model/paths.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { listFiles } from '../../vault/read/list-files.ts';
import type { Vault } from '../../vault/read/open.ts';
import { TopicScope } from '../../vault/read/topic-scope.ts';
import { movePart } from '../../vault/write/move-part.ts';
import { action, nodeInput, yesInput } from '../action.ts';
import { propose } from './propose.ts';

/** Renames a node or gives it another parent. Its children, links, prerequisites, bank items and history follow. */
export const move = action(
  z.strictObject({
    node: nodeInput,
    to: z.optional(z.string().check(z.trim())).check(z.describe('Its new id.')),
    parent: z.optional(nodeInput).check(z.describe('Its new parent.')),
    root: z.optional(z.boolean()).check(z.describe('Put it at the top of the tree.')),
    yes: yesInput,
  }),
  (context, input) => {
    if (input.root && input.parent !== undefined) throw new LstackError('usage', 'Give --parent or --root, not both.');
    if (!input.root && input.parent === undefined && input.to === undefined) {
      throw new LstackError('usage', 'Say where it goes: --to <new id>, --parent <topic> or --root.');
    }
    return propose(context, input.yes, (vault) => {
      const { tree } = vault;
      const node = tree.find(input.node);
      const id = input.to === undefined ? node.id : newId(tree, node, input.to.normalize('NFC'));
      const named = input.parent === undefined ? undefined : tree.find(input.parent);
      const refresh = commandLine(
        'move',
        [node.id],
        [
          ...(id === node.id ? [] : ['--to', id]),
          ...(named ? ['--parent', named.id] : []),
          ...(input.root ? ['--root'] : []),
        ],
      );
      const { files } = listFiles(vault.store, '');
      const planned = planMove(tree, files, node, id, input.root ? null : named);
      if (planned === null) return { parts: [], refresh, summary: `Nothing to change: it is at ${node.path} already.` };
      refuseLostTopics(vault, planned);
      return { parts: [movePart(vault, files, planned)], refresh };
    });
  },
);

/** Refuses a move that takes a note out of the folder that makes it a topic. */
function refuseLostTopics({ store, settings, tree }: Vault, { node, placeOf, ids }: Move): void {
  if (ids === undefined) return;
  const scope = new TopicScope(store, settings);
  const lost = tree
    .branch(node)
    .find(({ path, text, isFolder }) => !isFolder && !scope.wouldBeTopic(placeOf(path), text));
  if (lost === undefined) return;
  const way = 'Choose another place, or first change `layout.folders` or `ignore` in lstack.yaml';
  throw new LstackError('refused', `${lost.path} would be no topic at ${placeOf(lost.path)}. ${way}.`);
}

function newId(tree: Tree, node: Node, id: string): string {
  const name = lastStep(node.id);
  if (id === node.id || id === name) return node.id;
  // On macOS and Windows the two names are one file, which one write cannot both create and delete.
  if (nameKey(id) === nameKey(name)) {
    const way = `Move it to another id first, such as ${id}-2, and from there to ${id}`;
    throw new LstackError('refused', `${name} and ${id} differ only in letter case. ${way}.`);
  }
  const why = whyNotAnId(id);
  if (why !== null) throw new LstackError('usage', `${JSON.stringify(id)} cannot be an id: ${why}. Choose another.`);
  if (!node.area.namesAreUnique) return id;
  const rival = tree.get(id) ?? tree.getUnreadable(id);
  if (rival) throw new LstackError('refused', `${rival.path} has the id ${rival.id} already. Choose another.`);
  return id;
}
