import type { Tree } from '../../core/tree.ts';
import { readItem } from '../../quiz/item.ts';
import type { Haul, Topic } from '../haul.ts';
import { facesOf } from './card-text.ts';
import { cardKey, itemKey, type Known, MARK_STEP, markOf } from './known.ts';
import { markStep } from './places.ts';

/** The name under which this source was imported before, though its file may have another by now; else its title. */
export function originOf(haul: Haul, known: Known, tree: Tree): { origin: string; isRelated: boolean } {
  const own = markStep(haul.title);
  if (known.byMark.size === 0) return { origin: own, isRelated: false };
  const keys = haul.topics.flatMap(keysIn);
  const votes = new Map<string, number>();
  for (const key of keys) {
    const node = tree.get(known.byContent.get(key)?.node ?? '');
    const origin = node && markOf(node)?.split(MARK_STEP)[0];
    if (origin !== undefined) votes.set(origin, (votes.get(origin) ?? 0) + 1);
  }
  if (votes.has(own)) return { origin: own, isRelated: true };
  const [origin] = [...votes].find(([, count]) => count * 2 >= keys.length) ?? [];
  return { origin: origin ?? own, isRelated: origin !== undefined };
}

function keysIn({ cards, items }: Topic): string[] {
  return [
    ...cards.flatMap(facesOf).map(({ front, back }) => cardKey(front, back)),
    ...items.map(({ item }) => readItem(item)).flatMap((read) => ('problem' in read ? [] : [itemKey(read)])),
  ];
}
