import { addDays, type Day, daysBetween } from './day.ts';
import { hashText } from './hash.ts';
import type { Node } from './node.ts';

/** The days before an exam in which every started node is tested once more. The exam's own day is not one. */
export const FINAL_REVIEW_DAYS = 7;

/**
 * The day from which a node is due for an exam, or null if it is not started or was tested in the last days.
 * The day follows from the id alone, so testing or adding one node never moves another.
 */
export function finalReviewDay({ id, fields }: Pick<Node, 'id' | 'fields'>, exam: Day): Day | null {
  if (fields.last_tested === null && fields.status === 'new') return null;
  if (fields.last_tested !== null && daysBetween(fields.last_tested, exam) <= FINAL_REVIEW_DAYS) return null;
  // The eve is kept free, for what fails and for days that were missed.
  const turn = Number.parseInt(hashText(id).slice(-6), 36) % (FINAL_REVIEW_DAYS - 1);
  return addDays(exam, turn - FINAL_REVIEW_DAYS);
}

export function finalReviewText(exam: Day): string {
  return `final review for the exam on ${exam}`;
}
