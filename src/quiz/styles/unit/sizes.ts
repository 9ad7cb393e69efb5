import type { Language } from '../../../core/settings.ts';
import { refusal } from '../../../locales/refusals.ts';

export const FEWEST_ITEMS = 8;
export const MOST_ITEMS = 12;
const USUAL_ITEMS = 10;
const EARLIER_SHARE = 0.3;
/** Below this, the share from other branches is no longer about 30%. */
export const LEAST_EARLIER_SHARE = 0.2;

/** How many nodes the branch can ask about, and how many questions it and the other branches can give. */
interface Supply {
  nodes: number;
  own: number;
  earlier: number;
}

/** A branch that is short of questions makes the quiz shorter; it is never padded from other branches. */
export function sizesFor(
  count: number | undefined,
  supply: Supply,
  language: Language,
): { own: number; earlier: number } {
  if (count !== undefined && (count < FEWEST_ITEMS || count > MOST_ITEMS)) {
    throw refusal(language, (w) => w.unitSize(FEWEST_ITEMS, MOST_ITEMS, count), 'usage');
  }
  const total = count ?? totalFor(supply);
  const share = total * EARLIER_SHARE;
  const earlier = Math.min(
    supply.earlier,
    supply.nodes > total - Math.round(share) ? Math.floor(share) : Math.round(share),
  );
  if (supply.own >= total - earlier) return { own: total - earlier, earlier };
  return {
    own: supply.own,
    earlier: Math.min(earlier, Math.round((supply.own * EARLIER_SHARE) / (1 - EARLIER_SHARE))),
  };
}

function totalFor({ nodes, earlier }: Supply): number {
  const usual = Math.round(USUAL_ITEMS * EARLIER_SHARE);
  const least = earlier > 0 && earlier < usual ? FEWEST_ITEMS : USUAL_ITEMS;
  return Math.min(MOST_ITEMS, Math.max(least, nodes + Math.min(earlier, usual)));
}
