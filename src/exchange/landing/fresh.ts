import { nameKey } from '../../core/natural-order.ts';
import type { Node } from '../../core/node.ts';
import type { Tree } from '../../core/tree.ts';
import { plain, withoutLabels } from './known.ts';
import type { Linker } from './linker.ts';
import type { Place } from './places.ts';
import type { Entry } from './sieve.ts';

/** The places that need a new node. One whose questions the vault has elsewhere does not, unless its text is new. */
export function freshOf(
  places: readonly Place[],
  entries: ReadonlyMap<Place, Entry[]>,
  tree: Tree,
  linker: Linker,
): Set<Place> {
  const parents = new Set(places.map(({ parent }) => parent));
  const byTitle = new Map(tree.nodes.map((node) => [nameKey(node.title), node]));
  const wanted = new Set<Place | undefined>();
  for (const place of places.toReversed()) {
    if (place.kept) continue;
    const prose = proseOf(place, linker, new Set());
    const namesake = byTitle.get(nameKey(place.title));
    const isNewText = prose !== '' && !(namesake && holdsProse(namesake, prose));
    const isBare =
      place.topics.length > 0 && place.topics.every(({ cards, items }) => cards.length + items.length === 0);
    const isOnlyAName = isBare && prose === '' && !parents.has(place);
    if (wanted.has(place) || entries.get(place)?.length || isNewText || isOnlyAName)
      wanted.add(place).add(place.parent);
  }
  return new Set(places.filter((place) => wanted.has(place) && !place.kept));
}

export function proseOf({ topics, path }: Place, linker: Linker, media: Set<string>): string {
  const texts = topics.flatMap(({ prose }) => (prose?.trim() ? [prose.toWellFormed()] : []));
  return linker.textFor(path, media)(texts.join('\n\n'));
}

/** The learner may have written more around it. */
export function holdsProse({ text }: Node, prose: string): boolean {
  if (prose === '') return true;
  const lines = new Set(text.split('\n').map(plain));
  const isHeld = (line: string): boolean => lines.has(plain(line)) || lines.has(plain(withoutLabels(line)));
  return prose.split('\n').every((line) => line.trim() === '' || line.startsWith('#') || isHeld(line));
}
