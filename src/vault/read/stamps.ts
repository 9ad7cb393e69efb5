import fs from 'node:fs';
import { attempt } from '../disk.ts';

const QUIETLY = { throwIfNoEntry: false } as const;

/** Differs once the file or folder is changed or replaced, unless that happens within one tick of the disk's clock. */
export function stampOf(file: string): string {
  let stamp = '';
  attempt(() => {
    const stats = fs.statSync(file, QUIETLY);
    if (stats) stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  });
  return stamp;
}

/** Whether the file can change under another name, of which its folder hears nothing. */
export function isLinked(file: string): boolean {
  let linked = false;
  attempt(() => {
    const stats = fs.lstatSync(file, QUIETLY);
    linked = stats !== undefined && (stats.isSymbolicLink() || stats.nlink > 1);
  });
  return linked;
}
