import { type Dirent, readdirSync } from 'node:fs';
import glob from 'fast-glob';
import { attempt } from './disk.ts';

interface Entry {
  path: string;
  dirent: Pick<Dirent, 'isDirectory' | 'isFile' | 'isSymbolicLink'>;
}

/** `dot: false` hides what is in a dot folder, but fast-glob would still walk through all of `.git`. */
const NEVER_WALKED = ['**/.*/**', '**/node_modules/**'];
const PLAIN_NAME = /^\w+$/;

/** All that is under `start` in `folder`, but for dot files and what matches `ignore`. Links are not followed. */
export function entriesUnder(folder: string, start: string, ignore: readonly string[]): Entry[] {
  return ignore.every((name) => PLAIN_NAME.test(name)) ? walked(folder, start, ignore) : globbed(folder, start, ignore);
}

export function globbed(folder: string, start: string, ignore: readonly string[]): Entry[] {
  return glob.sync(start === '' ? '**' : `${glob.escapePath(start)}/**`, {
    cwd: folder,
    ignore: [...NEVER_WALKED, ...ignore],
    followSymbolicLinks: false,
    objectMode: true,
    onlyFiles: false,
    suppressErrors: true,
    unique: false,
  });
}

/** With no pattern to match, this takes a third of fast-glob's time. */
function walked(folder: string, start: string, ignoredPaths: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  const prefixes = [start === '' ? '' : `${start}/`];
  for (const prefix of prefixes) {
    attempt(() => {
      for (const dirent of readdirSync(`${folder}/${prefix}`, { withFileTypes: true })) {
        const path = prefix + dirent.name;
        if (dirent.name[0] === '.' || dirent.name === 'node_modules' || ignoredPaths.includes(path)) continue;
        entries.push({ path, dirent });
        if (dirent.isDirectory()) prefixes.push(`${path}/`);
      }
    });
  }
  return entries;
}
