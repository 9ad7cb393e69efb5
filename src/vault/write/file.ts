import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt, moveInto, stage, syncFolder, writing } from '../disk.ts';
import { checkWritable, Guard, STATE_FOLDER } from '../guard.ts';
import { withLock } from './lock.ts';

/**
 * Replaces or creates one file, whole or not at all. `durable` also waits until it would outlast a power cut,
 * which a file that can be generated again does not need. A view gives `layout.folders`, which may open notes/ to it.
 */
export function writeFile(
  root: string,
  path: string,
  content: Uint8Array | string,
  { durable = false, folders }: { durable?: boolean; folders?: readonly string[] | undefined } = {},
): void {
  withLock(root, () => {
    const guard = new Guard(root, [], folders);
    const target = guard.locate(path);
    const old = checkWritable(target, path);
    // Not beside the target, where a kill would leave it among the learner's files.
    const staged = join(guard.locate(STATE_FOLDER), 'write.tmp');
    const unstage = (): void => fs.rmSync(staged, { force: true });
    try {
      writing(path, () => {
        unstage();
        stage(staged, content, old, durable);
        fs.mkdirSync(dirname(target), { recursive: true });
        moveInto(staged, target);
      });
    } catch (error) {
      attempt(unstage);
      throw error;
    }
    if (durable) syncFolder(dirname(target));
  });
}
