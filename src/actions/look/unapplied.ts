import type { Day } from '../../core/model/day.ts';
import { readHeaders } from '../../vault/write/proposal-header.ts';

/** A finished quiz whose result is not yet in the nodes. */
export interface Unapplied {
  proposal: string;
  quiz: string;
  day: Day;
  nodes: readonly string[];
}

export function unappliedQuizzes(root: string): Unapplied[] {
  return readHeaders(root).flatMap(({ id, quiz, day, keys }) =>
    quiz === undefined ? [] : [{ proposal: id, quiz, day, nodes: keys }],
  );
}
