import type { Skipped } from '../../core/model/finding.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import type { Place } from './places.ts';

/** The prerequisites of each new node, as ids. One that is unknown or would close a cycle goes to `skipped`. */
export function prerequisitesOf(
  fresh: ReadonlySet<Place>,
  byName: ReadonlyMap<string, Place>,
  tree: Tree,
  skipped: Skipped[],
): Map<Place, Set<string>> {
  const needs = new Map<Place, Set<string>>();
  const open = new Set<Place>();
  const begin = (place: Place): { place: Place; names: string[] } => {
    needs.set(place, new Set());
    open.add(place);
    return { place, names: place.topics.flatMap(({ prereqs = [] }) => prereqs).reverse() };
  };
  for (const start of fresh) {
    // A chain of prerequisites can be longer than the call stack is deep.
    const trail = needs.has(start) ? [] : [begin(start)];
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const { place, names } = step;
      const name = names.pop();
      if (name === undefined) {
        open.delete(place);
        trail.pop();
        continue;
      }
      const drop = (why: string): void =>
        void skipped.push({ where: place.title, why: `the prerequisite ${JSON.stringify(name)} ${why}` });
      const need = byName.get(nameKey(name));
      const id = need && (need.existing || fresh.has(need)) ? need.id : tree.get(name)?.id;
      if (id === undefined) drop('is in neither the source nor the vault');
      else if (need && open.has(need)) drop('would make a cycle');
      else {
        needs.get(place)?.add(id);
        if (need && fresh.has(need) && !needs.has(need)) trail.push(begin(need));
      }
    }
  }
  return needs;
}
