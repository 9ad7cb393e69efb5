import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { entriesUnder } from './entries-under.ts';
import { whyUnreadable } from './read.ts';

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
