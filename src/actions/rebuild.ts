import { LstackError } from '../core/errors.ts';
import type { Context } from '../vault/context.ts';
import { openVault } from '../vault/open.ts';
import { writeViews } from '../vault/view-files.ts';

/** Rebuilds the views after a write. That write stands whatever happens here, so a failure comes back as a warning. */
export function rebuild(context: Context): string[] {
  try {
    writeViews(openVault(context));
    return [];
  } catch (error) {
    if (!(error instanceof LstackError)) throw error;
    return [`The views are out of date. ${error.message} Then run \`lstack build\`.`];
  }
}
