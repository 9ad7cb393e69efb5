import { MINUTES_PER_NEW_NODE, MINUTES_PER_REVIEW, type Started } from './load.ts';
import type { Node } from './node.ts';
import type { Settings } from './settings.ts';

export interface Budget {
  /** Of one session. */
  minutes: number;
  /** Today's share of the due and the never-tested nodes. */
  reviews: number;
  new: number;
  /** Reviews beyond today's share. Their dates stay as they are. */
  waiting: number;
  /** Why new nodes are held back, or what is wrong with the budget, as a sentence. */
  note: string | null;
}

export function budgetOf(lists: Started & { frontier: readonly Node[] }, settings: Settings): Budget {
  const minutes = settings.schedule.minutes_per_session;
  const ready = lists.due.length + lists.neverTested.length;
  const reviews = Math.min(ready, Math.floor(minutes / MINUTES_PER_REVIEW));
  const room = Math.floor((minutes - reviews * MINUTES_PER_REVIEW) / MINUTES_PER_NEW_NODE);
  return { minutes, reviews, new: Math.min(lists.frontier.length, room), waiting: ready - reviews, note: null };
}
