import * as z from 'zod/mini';
import { type Move, planMove } from '../../changes/move/move.ts';
import { idFromTitle, whyNotAnId } from '../../changes/node/id.ts';
import { changeNode } from '../../changes/node/node-change.ts';
import { retitled } from '../../changes/node/property-change.ts';
import { commandLine } from '../../core/command-line.ts';
import { LstackError } from '../../core/errors.ts';
import type { Node } from '../../core/model/node.ts';
import { lastStep } from '../../core/model/paths.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { setProperties } from '../../markdown/frontmatter/edit.ts';
import { listFiles } from '../../vault/read/list-files.ts';
import { readNodeFile } from '../../vault/read/node-file.ts';
import type { Vault } from '../../vault/read/open.ts';
import { TopicScope } from '../../vault/read/topic-scope.ts';
import { movePart } from '../../vault/write/move-part.ts';
import { action, nodeInput, yesInput } from '../action.ts';
import { type Proposing, propose } from './propose.ts';

/** Renames a node or gives it another parent. Its children, links, prerequisites, bank items and history follow. */
export const move = action(
  z.strictObject({
    node: nodeInput,
    to: z.optional(z.string().check(z.trim())).check(z.describe('Its new id.')),
    title: z.optional(z.string().check(z.trim())).check(z.describe('Its new title. Without `to`, the id follows it.')),
    parent: z.optional(nodeInput).check(z.describe('Its new parent.')),
    root: z.optional(z.boolean()).check(z.describe('Put it at the top of the tree.')),
    yes: yesInput,
  }),
  (context, input): Proposing & { id: string } => {
    const { to, title, root } = input;
    if (root && input.parent !== undefined) throw new LstackError('usage', 'Give --parent or --root, not both.');
    if (!root && input.parent === undefined && to === undefined && title === undefined) {
      throw new LstackError('usage', 'Say where it goes: --to <new id>, --title <words>, --parent <topic> or --root.');
    }
    let idAfter = '';
    const proposing = propose(context, input.yes, (vault) => {
      const { tree, store } = vault;
      const node = tree.find(input.node);
      const name = to ?? (title === undefined ? node.id : nameFor(tree, node, title));
      const id = newId(tree, node, name.normalize('NFC'));
      const named = input.parent === undefined ? undefined : tree.find(input.parent);
      const refresh = commandLine(
        'move',
        [node.id],
        [
          ...(id === node.id ? [] : ['--to', id]),
          ...(title === undefined ? [] : ['--title', title]),
          ...(named ? ['--parent', named.id] : []),
          ...(root ? ['--root'] : []),
        ],
      );
      const isRetitled = title !== undefined && hasOwnTitle(node);
      const text = isRetitled ? retitled(node, { key: 'title', operator: '=', value: title }) : node.text;
      const { files } = listFiles(store, '');
      const planned = planMove(tree, files, node, id, root ? null : named);
      idAfter = planned?.id ?? node.id;
      if (planned) return { parts: [movePart(vault, files, planned, textsAsTopics(vault, planned, text))], refresh };
      const part = text === node.text ? null : changeNode(readNodeFile(store, node.path), { text });
      if (part) return { parts: [part], refresh };
      return { parts: [], refresh, summary: `Nothing to change: it is at ${node.path} already.` };
    });
    return { ...proposing, id: idAfter };
  },
);

/** Otherwise the title is the name of its file or folder. */
function hasOwnTitle({ area, isFolder }: Node): boolean {
  return area.hasTitleHeading && !isFolder;
}

/** The name of the file that goes with a new title. */
function nameFor(tree: Tree, node: Node, title: string): string {
  if (title === '') throw new LstackError('usage', 'A topic needs a name, so give its words.');
  if (!hasOwnTitle(node)) return title;
  if (title === node.title) return node.id;
  const isTaken = (id: string): boolean => (tree.get(id) ?? tree.getUnreadable(id) ?? node) !== node;
  const name = node.area.namesAreUnique || whyNotAnId(title) !== null ? idFromTitle(title, isTaken) : title;
  return nameKey(name) === nameKey(lastStep(node.id)) ? node.id : name;
}

/**
 * The texts that the move starts from, by path, where they are not the notes' own. A note that leaves `kb/` is marked,
 * so that it stays a topic. Any other move that would cost a topic is refused.
 */
function textsAsTopics(
  { store, settings, tree }: Vault,
  { node, placeOf, ids }: Move,
  own: string,
): Map<string, string> {
  const texts = new Map(own === node.text ? [] : [[node.path, own]]);
  if (ids === undefined) return texts;
  const scope = new TopicScope(store, settings);
  for (const { path, text: written, isFolder, area } of tree.branch(node)) {
    const text = texts.get(path) ?? written;
    if (isFolder || scope.wouldBeTopic(placeOf(path), text)) continue;
    const marked = area.namesAreUnique ? setProperties(text, { [settings.layout.topicProperty]: true }) : text;
    if (!scope.wouldBeTopic(placeOf(path), marked)) {
      const way = 'Choose another place, or first change `layout.folders` or `ignore` in lstack.yaml';
      throw new LstackError('refused', `${path} would be no topic at ${placeOf(path)}. ${way}.`);
    }
    texts.set(path, marked);
  }
  return texts;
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
  if (!node.area.namesAreUnique || node.isFolder) return id;
  const rival = tree.get(id) ?? tree.getUnreadable(id);
  if (rival) throw new LstackError('refused', `${rival.path} has the id ${rival.id} already. Choose another.`);
  return id;
}
