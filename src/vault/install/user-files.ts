import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Write } from '../../changes/proposal.ts';
import { attempt, writing } from '../disk.ts';

/** Writes into the user's own folder, where there is no vault to keep a proposal or an undo. */
export function writeUserFiles(folder: string, writes: readonly Write[]): void {
  for (const { path, after } of writes) {
    const file = join(folder, path);
    writing(file, () => {
      if (after === null) return removeWithEmptyFolders(file, folder);
      fs.mkdirSync(dirname(file), { recursive: true });
      fs.writeFileSync(file, after);
    });
  }
}

function removeWithEmptyFolders(file: string, top: string): void {
  fs.rmSync(file, { force: true });
  let folder = dirname(file);
  while (folder.length > top.length && attempt(() => fs.rmdirSync(folder))) folder = dirname(folder);
}
