import * as z from 'zod/mini';
import { applyProposal, undoLatest } from '../vault/apply.ts';
import { withLock } from '../vault/lock.ts';
import { openSettings } from '../vault/open-settings.ts';
import { discardProposal, loadProposal } from '../vault/proposals.ts';
import { action } from './action.ts';
import { rebuild } from './rebuild.ts';

const proposalInput = z
  .optional(z.string())
  .check(z.describe("The proposal's id. It can be left out when only one is pending."));

export const apply = action(
  z.strictObject({
    proposal: proposalInput,
    only: z.optional(z.array(z.string())).check(z.describe('The nodes to write. The other parts stay pending.')),
  }),
  (context, input) =>
    withLock(context.root, () => {
      const moment = openSettings(context);
      const proposal = loadProposal(context.root, input.proposal);
      const outcome = applyProposal(moment, proposal, input.only);
      return { proposal: proposal.id, ...outcome, warnings: rebuild(moment) };
    }),
);

export const discard = action(z.strictObject({ proposal: proposalInput }), ({ root }, input) =>
  withLock(root, () => {
    const { id } = loadProposal(root, input.proposal);
    discardProposal(root, id);
    return { discarded: id };
  }),
);

export const undo = action(z.strictObject({}), (context) =>
  withLock(context.root, () => {
    const moment = openSettings(context);
    return { ...undoLatest(moment), warnings: rebuild(moment) };
  }),
);
