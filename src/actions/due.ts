import * as z from 'zod/mini';
import { firstReview } from '../core/budget.ts';
import type { Day } from '../core/day.ts';
import { queueOf, testCountsFrom } from '../core/queue.ts';
import { openVault, type Vault } from '../vault/open.ts';
import { readStruggles } from '../vault/struggles.ts';
import { action } from './action.ts';
import { type QueueEntries, queueEntries } from './queue-entries.ts';
import { type Unapplied, unappliedQuizzes } from './unapplied.ts';

export interface Today extends QueueEntries {
  title: string;
  /** The first node whose test would count today. */
  first_review: { id: string; title: string } | null;
  /** The day from which a test counts for a node that is studied today. */
  test_after_study: Day;
  unapplied: Unapplied[];
}

const dueInput = z.strictObject({
  limit: z
    .optional(z.int('expected a whole number, 1 or more.').check(z.gte(1, 'expected a whole number, 1 or more.')))
    .check(z.describe('At most so many nodes of each list. `totals` has the full counts.')),
});

export const due = action(dueInput, (context, { limit }): Today => todayOf(openVault(context), limit));

export function todayOf(vault: Vault, limit?: number): Today {
  const { root, tree, settings, today } = vault;
  const queue = queueOf(tree, settings, today);
  const first = firstReview(queue, settings);
  return {
    title: settings.title,
    ...queueEntries(queue, readStruggles(vault, queue), limit),
    first_review: first ? { id: first.id, title: first.title } : null,
    test_after_study: testCountsFrom(today, settings.scheduling),
    unapplied: unappliedQuizzes(root),
  };
}
