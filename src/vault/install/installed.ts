import fs from 'node:fs';
import { join } from 'node:path';
import { attempt, bytesAt, namesIn, unlessMissing } from '../disk.ts';
import { STATE_FOLDER } from '../guard.ts';
import { reading } from '../read/files.ts';
import { entriesUnder } from '../read/list-files.ts';
import type { Files } from './package.ts';

/** A dangling symbolic link counts as taken. */
export function isTaken(root: string, path: string): boolean {
  return entryAt(root, path) !== null;
}

/** Whether it, or a folder on the way to it, is a link. */
export function isLinked(root: string, path: string): boolean {
  const names = path.split('/');
  return names.some((_, index) => entryAt(root, names.slice(0, index + 1).join('/'))?.isSymbolicLink());
}

export function installedFile(root: string, path: string): Buffer | null {
  return reading(path, () => bytesAt(join(root, path)));
}

/** By path inside `folder`. Dot files, which a file manager may have left, do not count. */
export function installedFiles(root: string, folder: string): Files {
  const files = new Map<string, Buffer>();
  for (const { path, dirent } of entriesUnder(join(root, folder))) {
    const bytes = dirent.isDirectory() ? null : installedFile(root, `${folder}/${path}`);
    if (bytes) files.set(path, bytes);
  }
  return files;
}

/** Removes the state folder if it holds nothing of value, so that a declined `init` leaves no trace. */
export function removeIdleState(root: string): void {
  const state = join(root, STATE_FOLDER);
  attempt(() => {
    if (['proposals', 'undo', 'lock'].some((folder) => namesIn(join(state, folder)).length > 0)) return;
    const idle = ['.gitignore', 'ended-proposals.json', 'proposals'];
    if (!namesIn(state).every((name) => idle.includes(name))) return;
    fs.rmSync(state, { recursive: true });
    fs.rmdirSync(join(root, '.lstack'));
  });
}

function entryAt(root: string, path: string): fs.Stats | null {
  return reading(path, () => unlessMissing(() => fs.lstatSync(join(root, path))));
}
