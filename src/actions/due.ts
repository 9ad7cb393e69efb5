import * as z from 'zod/mini';
import { queueOf } from '../core/queue.ts';
import { openVault } from '../vault/open.ts';
import { action } from './action.ts';
import { type QueueEntries, queueEntries } from './queue-entries.ts';
import { type Unapplied, unappliedQuizzes } from './unapplied.ts';

export interface Today extends QueueEntries {
  title: string;
  unapplied: Unapplied[];
}

export const due = action(z.strictObject({}), (context): Today => {
  const { root, tree, settings, today } = openVault(context);
  const unapplied = unappliedQuizzes(root);
  return { title: settings.title, ...queueEntries(queueOf(tree, settings, today)), unapplied };
});
