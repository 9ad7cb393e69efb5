import { hashOf } from '../changes/hash.ts';
import { LstackError } from '../core/errors.ts';
import { installedFile } from '../vault/installed.ts';
import { foldersAbove, transact } from '../vault/transaction.ts';
import { settleViewsOwed } from '../vault/views-owed.ts';
import { isGenerated, VIEW_PATHS } from '../views/marker.ts';
import { PROGRESS_VIEWS } from '../views/progress/pages.ts';

/**
 * For a folder that is no vault any more. `created` are the folders that `init` made. Needs the lock.
 * The undo stands whatever happens here, so a failure comes back as a warning.
 */
export function removeViews(root: string, created: readonly string[]): string[] {
  settleViewsOwed(root);
  try {
    const steps = [...VIEW_PATHS, ...PROGRESS_VIEWS.map(({ path }) => path)].flatMap((path) => {
      const bytes = installedFile(root, path);
      return bytes && isGenerated(bytes.toString()) ? [{ path, before: hashOf(bytes), after: null }] : [];
    });
    // kb/ stays if it was there before, but progress/ is made for the views alone.
    const emptied = foldersAbove(steps).filter((folder) => folder !== 'kb' || created.includes(folder));
    if (steps.length > 0) transact(root, steps, emptied);
    return [];
  } catch (error) {
    if (!(error instanceof LstackError)) throw error;
    return [`The generated pages in kb/ and progress/ are still there. ${error.message}`];
  }
}
