import * as z from 'zod/mini';
import { applyProposal, undoLatest } from '../vault/apply.ts';
import { removeIdleState } from '../vault/installed.ts';
import { withLock } from '../vault/lock.ts';
import { openMoment, openSettings } from '../vault/open-settings.ts';
import { discardProposal, loadProposal } from '../vault/proposals.ts';
import { latestUndoRecord } from '../vault/undo-record.ts';
import { action } from './action.ts';
import { chooseParts } from './choose-parts.ts';
import { proposalInput } from './inputs.ts';
import { isVault } from './locate.ts';
import { rebuild } from './rebuild.ts';
import { removeViews } from './remove-views.ts';

export const apply = action(
  z.strictObject({
    proposal: proposalInput,
    only: z.optional(z.array(z.string())).check(z.describe('The nodes to write. The other parts stay pending.')),
  }),
  (context, input) =>
    withLock(context.root, () => {
      const moment = openMoment(context);
      const proposal = loadProposal(context.root, input.proposal);
      const outcome = applyProposal(moment, proposal, input.only && chooseParts(moment, proposal, input.only));
      return { proposal: proposal.id, ...outcome, warnings: rebuild(moment) };
    }),
);

export const discard = action(z.strictObject({ proposal: proposalInput }), ({ root }, { proposal }) => {
  const discarded = discardProposal(root, proposal);
  if (!isVault(root)) removeIdleState(root);
  return { discarded };
});

export const undo = action(z.strictObject({}), (context) =>
  withLock(context.root, () => {
    const moment = openSettings(context);
    const { folders } = latestUndoRecord(context.root).record;
    const undone = undoLatest(moment);
    // Undoing `init` leaves no vault to have views.
    return { ...undone, warnings: isVault(context.root) ? rebuild(moment) : removeViews(context.root, folders) };
  }),
);
