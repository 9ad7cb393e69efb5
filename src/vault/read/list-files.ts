import { accessSync, constants, type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import glob from 'fast-glob';
import { attempt } from '../disk.ts';
import { whyUnreadable } from './files.ts';

export interface Listing {
  /** Relative to the listed folder, with forward slashes. A link to nothing counts as a file. */
  files: string[];
  /** Folders that cannot be looked into; `''` is the listed folder itself. */
  closed: { path: string; why: string }[];
}

/**
 * Every file under `folder` but dot files and those that match `ignore`.
 * fast-glob would follow a loop of links until the system stops it, so links are followed here, each target once.
 */
export function listFiles(folder: string, ignore: readonly string[] = [], onFolder?: (path: string) => void): Listing {
  const listing: Listing = { files: [], closed: [] };
  if (!existsSync(folder)) return listing;
  const walked = [realpathSync(folder) + sep];
  const starts = [''];

  const noteIfClosed = (path: string): void => {
    onFolder?.(path);
    try {
      accessSync(`${folder}/${path}`, constants.R_OK | constants.X_OK);
    } catch (error) {
      listing.closed.push({ path, why: whyUnreadable(error) });
    }
  };
  const follow = (path: string): void => {
    const link = join(folder, path);
    const target = existsSync(link) ? statSync(link) : null;
    if (target === null || target.isFile()) listing.files.push(path);
    if (!target?.isDirectory()) return;
    const real = realpathSync(link) + sep;
    if (walked.some((other) => real.startsWith(other) || other.startsWith(real))) return;
    walked.push(real);
    starts.push(path);
  };

  for (const start of starts) {
    noteIfClosed(start);
    for (const { path, dirent } of entriesUnder(folder, start, ignore)) {
      if (dirent.isFile()) listing.files.push(path);
      else if (dirent.isDirectory()) noteIfClosed(path);
      else if (dirent.isSymbolicLink()) follow(path);
    }
  }
  return listing;
}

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
