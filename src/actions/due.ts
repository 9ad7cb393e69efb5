import * as z from 'zod/mini';
import type { Day } from '../core/day.ts';
import { queueOf } from '../core/queue.ts';
import { openVault } from '../vault/open.ts';
import { pendingProposals } from '../vault/proposals.ts';
import { action } from './action.ts';
import { type QueueEntries, queueEntries } from './queue-entries.ts';

export interface Today extends QueueEntries {
  title: string;
  /** Finished quizzes whose results are not yet in the nodes. */
  unapplied: { proposal: string; quiz: string; day: Day; nodes: readonly string[] }[];
}

export const due = action(z.strictObject({}), (context): Today => {
  const { root, tree, settings, today } = openVault(context);
  const unapplied = pendingProposals(root).flatMap(({ id, quiz, day, keys }) =>
    quiz === undefined ? [] : [{ proposal: id, quiz, day, nodes: keys }],
  );
  return { title: settings.title, ...queueEntries(queueOf(tree, settings, today)), unapplied };
});
