import type { Style } from '../../style.ts';
import { bonusOf } from './bar.ts';
import { cardsForMisses } from './cards.ts';
import { composeUnit } from './compose.ts';
import { debriefUnit } from './debrief.ts';

/** A formative check of one branch. */
export const unit: Style = {
  name: 'unit',
  takes: ['node', 'count'],
  compose: composeUnit,
  bonus: bonusOf,
  cards: cardsForMisses,
  debrief: debriefUnit,
};
