import type { Day } from '../../core/model/day.ts';
import type { Question } from '../../core/model/question.ts';
import { dueDayOf, MANY_LAPSES, withPluginReview } from '../../progress/card-memory.ts';
import { sinceReset } from '../../progress/card-record.ts';
import type { RawTotals, Totals } from '../../progress/totals.ts';
import { contentHashOf } from './identity.ts';

/** How the learner stands with one stored question. */
export interface Standing {
  /**
   * Null until the question is first answered, here or in the plugin. A suspended or withheld question keeps its day.
   */
  due: Day | null;
  suspended: boolean;
  /** The question was voided as faulty, and has not been edited since. */
  withheld: boolean;
  lapses: number;
  keeps_lapsing: boolean;
}

export function standingOf(question: Question, totals: Totals, today: Day, retention: number): Standing {
  const record = totals.cards.get(question.id);
  const memory = withPluginReview(record?.memory, sinceReset(record, question.plugin_review), today);
  const lapses = memory?.lapses ?? 0;
  return {
    due: memory === undefined ? null : dueDayOf(memory, retention),
    suspended: record?.suspended === true,
    withheld: isWithheld(question, totals),
    lapses,
    keeps_lapsing: lapses >= MANY_LAPSES,
  };
}

export function isWithheld(question: Question, { faulty }: RawTotals): boolean {
  return faulty.size > 0 && faulty.has(contentHashOf(question));
}
