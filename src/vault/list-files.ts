import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import glob from 'fast-glob';
import { whyUnreadable } from './read.ts';

export interface Listing {
  /** Relative to the listed folder, with forward slashes. A link to nothing counts as a file. */
  files: string[];
  /** Folders that cannot be looked into; `''` is the listed folder itself. */
  closed: { path: string; why: string }[];
}

/** `dot: false` hides what is in a dot folder, but fast-glob would still walk through all of `.git`. */
const NEVER_WALKED = ['**/.*/**', '**/node_modules/**'];

/**
 * Every file under `folder` but dot files and those that match `ignore`.
 * fast-glob would follow a loop of links until the system stops it, so links are followed here, each target once.
 */
export function listFiles(folder: string, ignore: readonly string[] = []): Listing {
  const listing: Listing = { files: [], closed: [] };
  if (!existsSync(folder)) return listing;
  const walked = [realpathSync(folder) + sep];
  const starts = [''];

  const noteIfClosed = (path: string): void => {
    try {
      accessSync(join(folder, path), constants.R_OK | constants.X_OK);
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
    const entries = glob.sync(start === '' ? '**' : `${glob.escapePath(start)}/**`, {
      cwd: folder,
      ignore: [...NEVER_WALKED, ...ignore],
      followSymbolicLinks: false,
      objectMode: true,
      onlyFiles: false,
      suppressErrors: true,
      unique: false,
    });
    for (const { path, dirent } of entries) {
      if (dirent.isFile()) listing.files.push(path);
      else if (dirent.isDirectory()) noteIfClosed(path);
      else if (dirent.isSymbolicLink()) follow(path);
    }
  }
  return listing;
}
