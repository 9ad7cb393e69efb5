import { withContext } from '../../core/model/card.ts';
import { gapNumberOf } from '../../core/model/card-id.ts';
import type { NodeCards } from './cards.ts';
import { clozeGaps, covered, type Gap } from './cloze.ts';
import { hasMasks } from './occlusion.ts';

export interface ListedFront {
  text: string;
  as: 'reverse' | 'gap';
}

/**
 * What a list shows for the cards whose own front holds a sibling's answer, by card id. The reverse of a card is listed
 * under the same side as the forward direction. A gap is listed with every gap covered, and its own as `[?]`.
 */
export function listedFronts({ written }: NodeCards): Map<string, ListedFront> {
  const fronts = new Map<string, ListedFront>();
  for (const { cards, cloze } of written) {
    const [first, second] = cards;
    if (first === undefined || second === undefined || hasMasks(first.front)) continue;
    if (cloze === null) {
      if (second.front === first.back)
        fronts.set(second.id, { text: withContext(first.front, first.context), as: 'reverse' });
      continue;
    }
    const { whole, gaps, overlaps } = clozeGaps(cloze.text, cloze.deletions, () => {});
    const places = new Map<Gap, number>(gaps.map((gap, at) => [gap, at + 1]));
    for (const { id, back, context } of cards) {
      const number = gapNumberOf(id) ?? 0;
      const isAsked = (gap: Gap): boolean =>
        overlaps ? gap.number[number - 1] === 'a' : Number(gap.number || places.get(gap)) === number;
      const all = covered(whole, gaps, (gap) => (isAsked(gap) ? '[?]' : '[...]'));
      // A question of a long cloze is only a part of it.
      const lines = all.split('\n').filter((line) => back === whole || overlaps || line.includes('[?]'));
      fronts.set(id, { text: withContext(lines.join('\n').trim(), context), as: 'gap' });
    }
  }
  return fronts;
}
