import { addDays, type Day, daysBetween } from './day.ts';
import type { Fields } from './node.ts';

/** The days before an exam in which every started node is tested once more. The exam's own day is not one. */
export const FINAL_REVIEW_DAYS = 7;

/**
 * The day from which a node is due for an exam, or null if it is not started or was tested in the last days.
 * All enter on the first day and the budget shares them out, so no early session stands empty while a late one overflows.
 */
export function finalReviewDay(fields: Fields, exam: Day): Day | null {
  if (fields.last_tested === null && fields.status === 'new') return null;
  if (fields.last_tested !== null && daysBetween(fields.last_tested, exam) <= FINAL_REVIEW_DAYS) return null;
  return addDays(exam, -FINAL_REVIEW_DAYS);
}

export function finalReviewText(exam: Day): string {
  return `final review for the exam on ${exam}`;
}
