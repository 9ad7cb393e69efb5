import * as z from 'zod/mini';
import { GATES, type Standing, standingSchema } from '../../../progress/standing.ts';
import type { Quiz } from '../../state.ts';
import { FORMATS } from './format.ts';

const memoSchema = z.object({
  /** Before the round, so that a corrected grade is simply worked out again. */
  standing: standingSchema,
  /** Of the questions that the round may ask, those that had their first attempt on `day` already. */
  answered: z.array(z.string()),
  day: z.string(),
  format: z.enum(FORMATS),
  review: z.boolean(),
  /** An agent explains a miss. Without one, the learner is sent to the node. */
  agent: z.boolean(),
  gamification: z.boolean(),
});
export type Memo = z.infer<typeof memoSchema>;

export function memoOf(quiz: Quiz): Memo | undefined {
  return memoSchema.safeParse(quiz.started.memo).data;
}

/** All that one answer on `node` can depend on. Every round stores this, so it must not grow with the vault. */
export function narrowed(standing: Standing, node: string | null): Standing {
  return {
    ...standing,
    concepts_mastered: standing.concepts_mastered.slice(0, GATES.black.concepts),
    correct_by_node: Object.fromEntries(Object.entries(standing.correct_by_node).filter(([id]) => id === node)),
  };
}
