import type { Style } from '../../style.ts';
import { debrief } from './debrief.ts';
import { compose } from './deck.ts';
import { remark } from './tone.ts';

/** A fast run through what is missed, due or unseen. Confidence is heard in the wording, and never asked. */
export const flash: Style = {
  name: 'flash',
  takes: ['node', 'alone', 'count'],
  compose,
  remark,
  debrief,
};
