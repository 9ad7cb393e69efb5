import { isKeptId } from '../../core/model/card-id.ts';
import type { Day } from '../../core/model/day.ts';
import type { Store } from '../../vault/store.ts';
import { readHeaders } from '../../vault/write/proposal-header.ts';

/** A finished quiz whose result is not yet in the nodes. */
export interface Unapplied {
  proposal: string;
  quiz: string;
  day: Day;
  /** Empty if only the quiz's fresh questions are left to keep. */
  nodes: readonly string[];
}

export function unappliedQuizzes(store: Store): Unapplied[] {
  return readHeaders(store).flatMap(({ id, quiz, day, keys }) =>
    quiz === undefined ? [] : [{ proposal: id, quiz, day, nodes: keys.filter((key) => !isKeptId(key)) }],
  );
}
