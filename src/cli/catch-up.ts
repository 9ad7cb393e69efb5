import { owesViews } from '../actions/action.ts';
import { LstackError } from '../core/errors.ts';
import type { Shell } from './shell.ts';

/** Runs before a command, and brings the views up to a write that was killed. */
export async function catchUp(shell: Shell): Promise<void> {
  try {
    const context = shell.context();
    if (!owesViews(context)) return;
    const { rebuildOwed } = await import('../actions/edit/rebuild.ts');
    shell.warn(rebuildOwed(context));
  } catch (error) {
    // The command meets the same trouble, such as there being no vault, and says so itself if it matters.
    if (!(error instanceof LstackError)) throw error;
  }
}
