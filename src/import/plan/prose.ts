import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { isClose } from '../../identity/likeness.ts';
import { plain, withoutLabels } from '../../identity/plain-text.ts';
import type { Topic } from '../deck.ts';
import type { Linker } from './linker.ts';
import type { Place } from './places.ts';

/** The places that need a new node. A topic whose questions are all in the vault needs one only if its prose is new. */
export function placesToCreate(
  places: readonly Place[],
  entries: ReadonlyMap<Place | undefined, readonly unknown[]>,
  tree: Tree,
  linker: Linker,
  wasDeleted: (place: Place) => boolean,
): Set<Place> {
  const parents = new Set(places.map(({ parent }) => parent));
  const byTitle = new Map(tree.nodes.map((node) => [nameKey(node.title), node]));
  const wanted = new Set<Place | undefined>();
  for (const place of places.toReversed()) {
    if (place.existing) continue;
    const prose = proseOf(place, linker, new Set());
    const namesake = byTitle.get(nameKey(place.title));
    const isNewText = prose !== '' && !(namesake && holdsProse(namesake, prose));
    const hasNoQuestions =
      place.topics.length > 0 && place.topics.every(({ cards, items }) => cards.length + items.length === 0);
    const isOnlyAName = hasNoQuestions && prose === '' && !parents.has(place);
    if (wanted.has(place) || entries.get(place)?.length || ((isNewText || isOnlyAName) && !wasDeleted(place)))
      wanted.add(place).add(place.parent);
  }
  return new Set(places.filter((place) => wanted.has(place) && !place.existing));
}

export function proseOf({ topics, path }: Place, linker: Linker, media: Set<string>): string {
  const texts = topics.flatMap(({ prose }) => (prose?.trim() ? [prose.toWellFormed()] : []));
  return linker.textFor(path, media)(texts.join('\n\n'));
}

/** Whether the node has every line of `prose`. The learner may have added others. */
export function holdsProse({ text }: Node, prose: string): boolean {
  if (prose === '') return true;
  const lines = new Set(text.split('\n').map(plain));
  const isInNode = (line: string): boolean => lines.has(plain(line)) || lines.has(plain(withoutLabels(line)));
  return prose.split('\n').every((line) => line.trim() === '' || line.startsWith('#') || isInNode(line));
}

/** Whether the node has the topic's text in some version, or no text at all. */
export function resemblesProse(node: Node | undefined, { prose = '' }: Topic): boolean {
  const withoutHeadings = (text = ''): string => text.replace(/^#.*/gm, '').trim();
  const body = withoutHeadings(node?.text.slice(node.bodyStart));
  return body === '' || isClose(body, withoutHeadings(prose));
}
