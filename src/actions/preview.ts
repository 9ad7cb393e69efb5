import * as z from 'zod/mini';
import { previewOf } from '../changes/preview.ts';
import { loadProposal } from '../vault/proposals.ts';
import { action } from './action.ts';
import { proposalInput } from './inputs.ts';

export const preview = action(
  z.strictObject({
    proposal: proposalInput,
    full: z
      .optional(z.boolean())
      .check(z.describe('Every file in place of a summary. For an import this can be very long.')),
  }),
  ({ root }, { proposal, full }): { proposal: string; preview: string } => {
    const { id, parts, summary } = loadProposal(root, proposal);
    return { proposal: id, preview: previewOf(full ? { parts } : { parts, summary }) };
  },
);
