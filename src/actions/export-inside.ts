import * as z from 'zod/mini';
import { Guard } from '../vault/guard.ts';
import { action } from './action.ts';
import { type ExportReply, exportVault } from './export.ts';

/** For an agent. An export has no preview, so this one stays in the vault and replaces nothing. */
export const exportInside = action(z.omit(exportVault.input, { force: true }), (context, input): ExportReply => {
  if (input.out !== undefined) new Guard(context.root).locate(input.out);
  return exportVault(context, input);
});
