import { posix } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import { nameKey } from '../../core/natural-order.ts';
import type { Node } from '../../core/node.ts';
import type { Tree } from '../../core/tree.ts';

export interface Move {
  node: Node;
  /** The id that the node will have. */
  id: string;
  /** Where a file or folder will be. Most stay where they are. */
  placeOf: (path: string) => string;
}

/** Null when the node is there already. A `parent` of null is the top of the tree, and undefined is the same folder. */
export function planMove(
  tree: Tree,
  files: readonly string[],
  node: Node,
  id: string,
  parent: Node | null | undefined,
): Move | null {
  if (parent && tree.branch(node).includes(parent)) {
    const problem = `${node.id} cannot go under ${parent === node ? 'itself' : `${parent.id}, which is in its own branch`}`;
    throw new LstackError('refused', `${problem}. Choose a parent outside the branch.`);
  }
  const folder = parent === undefined ? posix.dirname(node.path) : parent === null ? 'kb' : folderFor(parent, files);
  const name = id === node.id ? posix.basename(stemOf(node.path)) : id;
  const stem = `${folder}/${name}`;
  if (nameKey(stem) === nameKey(stemOf(node.path))) return null;

  const own = nameKey(stemOf(node.path));
  const depth = node.path.split('/').length;
  const placeOf = (path: string): string => {
    if (path === node.path) return `${stem}.md`;
    if (!`${nameKey(path)}/`.startsWith(`${own}/`)) return path;
    return [stem, ...path.split('/').slice(depth)].join('/');
  };
  const broken = tree.unreadable.find(({ path }) => placeOf(path) !== path);
  if (broken) {
    const problem = `${broken.path} is in the branch and cannot be read, so its links could not follow`;
    throw new LstackError('unreadable', `${problem}. \`lstack lint\` says what to correct; then try again.`);
  }
  const taken = new Set(files.map(nameKey));
  const blocked = files.find((path) => placeOf(path) !== path && taken.has(nameKey(placeOf(path))));
  if (blocked !== undefined) {
    throw new LstackError('refused', `${placeOf(blocked)} is in the way of ${blocked}. Rename one of them first.`);
  }
  return { node, id, placeOf };
}

/** The folder of a node's children, spelt as on disk if it is there. */
function folderFor(parent: Node, files: readonly string[]): string {
  const stem = stemOf(parent.path);
  const start = `${nameKey(stem)}/`;
  const inside = files.find((path) => nameKey(path).startsWith(start));
  return inside?.split('/', stem.split('/').length).join('/') ?? stem;
}

function stemOf(path: string): string {
  return path.slice(0, -'.md'.length);
}
