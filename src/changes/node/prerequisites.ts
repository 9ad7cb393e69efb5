import { LstackError } from '../../core/errors.ts';
import { cyclesOf } from '../../core/model/graph.ts';
import { waitsFor } from '../../core/model/heading.ts';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';

/** A title with a comma in it arrives in pieces. */
const MOST_PIECES = 6;

/** The ids that `names` mean, each once. `idOf` gives undefined for a name it does not know; `refuse` says why. */
export function prerequisiteIds(
  names: readonly string[],
  idOf: (name: string) => string | undefined,
  refuse: (name: string) => LstackError,
): string[] {
  const ids = new Set<string>();
  for (let at = 0; at < names.length; ) {
    let pieces = Math.min(MOST_PIECES, names.length - at) + 1;
    let id: string | undefined;
    while (id === undefined && pieces > 1) {
      pieces -= 1;
      id = idOf(names.slice(at, at + pieces).join(', '));
    }
    if (id === undefined) throw refuse(names[at] ?? '');
    ids.add(id);
    at += pieces;
  }
  return [...ids];
}

/** As `tree.find`, but a name that no node has is no failure. */
export function idInVault(tree: Tree, name: string): string | undefined {
  try {
    return tree.find(name).id;
  } catch (error) {
    if (error instanceof LstackError && error.code === 'not_found') return undefined;
    throw error;
  }
}

/** A cycle that these new or changed nodes would close, starting at a changed node. An existing cycle is not reported. */
export function newCycle(tree: Tree, changed: readonly Node[]): { node: Node; message: string } | null {
  const paths = new Set(changed.map(({ path }) => path));
  const after = tree.withNodes([...tree.nodes.filter(({ path }) => !paths.has(path)), ...changed]);
  for (const cycle of cyclesOf(after)) {
    const at = cycle.findIndex((node, index) => {
      const need = cycle[(index + 1) % cycle.length];
      const before = tree.get(node.id);
      return paths.has(node.path) && !(before && waitsFor(tree, before).some((id) => after.get(id) === need));
    });
    const node = cycle[at];
    if (node === undefined) continue;
    const ids = [...cycle.slice(at), ...cycle.slice(0, at), node].map(({ id }) => id);
    return { node, message: `These prerequisites would make a cycle: ${ids.join(' → ')}. Leave one of them out.` };
  }
  return null;
}
