import type { Node } from '../../core/node.ts';
import type { Tree } from '../../core/tree.ts';
import { readBankItem } from '../../quiz/bank/bank-item.ts';
import { Owners } from '../../quiz/bank/owners.ts';
import type { Haul } from '../haul.ts';
import { facesOf, withText } from './card-text.ts';
import { cardKey, itemKey, type Known, MARK_STEP, markOf } from './known.ts';
import { Linker } from './linker.ts';
import { MediaShelf } from './media-shelf.ts';
import { markStep } from './places.ts';

export interface Origin {
  /** The first step of its nodes' marks. */
  origin: string;
  /** Whether some of its questions are in those nodes. */
  isRelated: boolean;
}

/** The name under which this source was imported before, though its file may have another by now; else its title. */
export function originOf(haul: Haul, known: Known, tree: Tree, into: Node | undefined): Origin {
  const own = markStep(haul.title);
  if (known.byMark.size === 0) return { origin: own, isRelated: false };
  const keys = keysIn(haul, new Owners(tree));
  const votes = new Map<string, number>();
  for (const key of keys) {
    const node = tree.get(known.byContent.get(key)?.node ?? '');
    const origin = node && markOf(node)?.split(MARK_STEP)[0];
    if (origin !== undefined) votes.set(origin, (votes.get(origin) ?? 0) + 1);
  }
  // Two files called words.csv that go to different places are two decks, even if they share a word.
  const namesake = known.byMark.get(own);
  const isElsewhere = into !== undefined && namesake !== undefined && !tree.branch(into).includes(namesake);
  const fresh = isElsewhere ? `${own} (${into.id})` : own;
  const [most] = [...votes].find(([, count]) => count * 2 > keys.length) ?? [];
  const origin = most !== undefined && !(known.byMark.has(fresh) && votes.has(fresh)) ? most : fresh;
  return { origin, isRelated: votes.has(origin) };
}

/** The folder of the media depends on the origin, but is no part of a key. */
function keysIn({ topics }: Haul, owners: Owners): string[] {
  const linker = new Linker(new MediaShelf('assets', [], () => null, []), new Map());
  const media = new Set<string>();
  const around = { file: '', owners, findAsset: (path: string): string => path };
  return topics.flatMap(({ cards, items }) => [
    ...cards
      .flatMap((card) => facesOf(withText(card, linker.textFor('', media))))
      .map(({ front, back }) => cardKey(front, back)),
    ...items
      .map(({ item }) => readBankItem({ ...linker.item(item, media), id: 1 }, around))
      .flatMap((read) => (Array.isArray(read) ? [] : [itemKey(read)])),
  ]);
}
