import * as z from 'zod/mini';
import type { Quiz } from '../../state.ts';

const memoSchema = z.object({
  /** An agent makes up hooks and reasons. Without one, the learner is asked to. */
  agent: z.boolean(),
  /** Questions that were waiting and did not fit this run. */
  left: z.number(),
});
export type Memo = z.infer<typeof memoSchema>;

export function memoOf(quiz: Quiz): Memo {
  return memoSchema.safeParse(quiz.started.memo).data ?? { agent: false, left: 0 };
}
