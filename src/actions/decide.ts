import * as z from 'zod/mini';
import type { Proposal } from '../changes/proposal.ts';
import { LstackError } from '../core/errors.ts';
import { applyProposal, undoLatest } from '../vault/apply.ts';
import type { Context } from '../vault/context.ts';
import { removeIdleState } from '../vault/installed.ts';
import { withLock } from '../vault/lock.ts';
import { openVault } from '../vault/open.ts';
import { openMoment, openSettings } from '../vault/open-settings.ts';
import { discardProposal, loadProposal } from '../vault/proposals.ts';
import { action } from './action.ts';
import { isVault } from './locate.ts';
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
      const moment = openMoment(context);
      const proposal = loadProposal(context.root, input.proposal);
      const outcome = applyProposal(moment, proposal, input.only && asKeys(moment, proposal, input.only));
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
    const undone = undoLatest(moment);
    // Undoing `init` leaves no vault to have views.
    return { ...undone, warnings: isVault(context.root) ? rebuild(moment) : [] };
  }),
);

/** A part is known by its node's id, but the learner may give a title or an alias, as anywhere else. */
function asKeys(context: Context, { parts }: Proposal, names: string[]): string[] {
  const keys = new Set(parts.map(({ key }) => key));
  if (names.every((name) => keys.has(name))) return names;
  const { tree } = openVault(context);
  return names.map((name) => {
    try {
      return keys.has(name) ? name : tree.find(name).id;
    } catch (error) {
      // It may be a node that the proposal would create. If not, the apply says which parts there are.
      if (error instanceof LstackError && error.code === 'not_found') return name;
      throw error;
    }
  });
}
