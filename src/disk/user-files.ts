import fs from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { UserFolder } from '../actions/setup/home-vault.ts';
import { bytesOf } from '../core/content.ts';
import { LstackError } from '../core/errors.ts';
import { readText } from '../vault/read/files.ts';
import { attempt, writing } from './failures.ts';
import { DiskStore } from './store.ts';

export function userFolder(folder: string): UserFolder {
  const store = new DiskStore(folder);
  const write: UserFolder['write'] = (writes) => {
    for (const { path, after } of writes) {
      const file = store.fullPath(path);
      writing(file, () => {
        if (after === null) return removeWithEmptyFolders(file, store.fullPath(''));
        fs.mkdirSync(dirname(file), { recursive: true });
        fs.writeFileSync(file, bytesOf(after));
      });
    }
  };
  return { store, write };
}

/** The text of a file that the learner named, in whatever encoding their editor chose. */
export function readNamedFile(cwd: string, path: string): string {
  const file = resolve(cwd, path);
  const text = readText(new DiskStore(dirname(file)), basename(file));
  if (text !== null) return text;
  throw new LstackError('not_found', `There is no file ${JSON.stringify(path)}. Give a path, or - for standard input.`);
}

function removeWithEmptyFolders(file: string, top: string): void {
  fs.rmSync(file, { force: true });
  let folder = dirname(file);
  while (folder.length > top.length && attempt(() => fs.rmdirSync(folder)) !== null) folder = dirname(folder);
}
