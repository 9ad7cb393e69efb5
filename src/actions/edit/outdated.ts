import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import type { Store } from '../../vault/store.ts';
import { findUnchanged } from '../../vault/write/apply.ts';
import { discardProposal, loadProposal, pendingProposals } from '../../vault/write/proposals.ts';
import { action } from '../action.ts';

/** The proposals that wait for a yes, without the results of quizzes. */
export const pendingIds = action(z.strictObject({}), ({ store }): string[] =>
  pendingProposals(store).flatMap(({ id, quiz }) => (quiz === undefined ? id : [])),
);

/** Discards those of the proposals whose files have changed since their preview. `kept` are those that still wait. */
export const discardOutdated = action(
  z.strictObject({ proposals: z.array(z.string()) }),
  (context, { proposals }): { kept: string[] } => {
    const waiting = pendingIds(context, {}).filter((id) => proposals.includes(id));
    const outdated = waiting.filter((id) => isOutdated(context.store, id));
    for (const id of outdated) discardProposal(context.store, id);
    return { kept: waiting.filter((id) => !outdated.includes(id)) };
  },
);

function isOutdated(store: Store, id: string): boolean {
  try {
    const writes = loadProposal(store, id).parts.flatMap((part) => part.writes);
    findUnchanged(store, writes, (changed) => new LstackError('stale', `${changed} changed after the preview.`));
    return false;
  } catch (error) {
    if (!(error instanceof LstackError)) throw error;
    return error.code === 'stale';
  }
}
