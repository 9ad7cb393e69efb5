import type { Write } from '../../changes/proposal.ts';
import { foldersAbove } from '../../core/model/paths.ts';
import type { Context } from '../context.ts';
import { Guard } from '../guard.ts';
import { exists } from '../read/files.ts';
import { settingsOf } from '../read/settings.ts';
import type { Step, Store } from '../store.ts';
import { writeCounts } from './file.ts';

/** Takes the steps in order, all or none, then removes any `emptied` folder that is empty. */
export function transact(
  store: Store,
  steps: readonly (Step & Pick<Write, 'starter'>)[],
  emptied: readonly string[],
  progress?: Context['progress'],
): void {
  const guard = new Guard(store, [], settingsOf(store).layout.writableFolders);
  for (const step of steps) guard.checkWrite(step);
  writeCounts.commits += 1;
  store.commit(steps, {
    emptied: emptied.filter((folder) => guard.allows(folder)),
    progress: (done, total) => progress?.('Writing', done, total),
  });
}

/** The folders that writing these files would create, deepest first. */
export function missingFolders(store: Store, files: readonly { path: string }[]): string[] {
  return foldersAbove(files).filter((folder) => !exists(store, folder));
}
