import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import picomatch from 'picomatch';
import { whyUnreadable } from './files.ts';

export interface Listing {
  /** Relative to the listed folder, with forward slashes. A link to nothing counts as a file. */
  files: string[];
  /** Folders that cannot be looked into; `''` is the listed folder itself. */
  closed: { path: string; why: string }[];
}

/**
 * Every file under `folder` but dot files and the ignored ones.
 * Links are followed, each target once, so that a loop of them ends.
 */
export function listFiles(
  folder: string,
  isIgnored?: (path: string) => boolean,
  onFolder?: (path: string) => void,
): Listing {
  const listing: Listing = { files: [], closed: [] };
  if (!existsSync(folder)) return listing;
  const walked = [realpathSync(folder) + sep];
  const starts = [''];

  const onClosed = (path: string, why: string): void => void listing.closed.push({ path, why });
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
    onFolder?.(start);
    for (const { path, dirent } of entriesUnder(folder, { start, isIgnored, onClosed })) {
      if (dirent.isFile()) listing.files.push(path);
      else if (dirent.isDirectory()) onFolder?.(path);
      else if (dirent.isSymbolicLink()) follow(path);
    }
  }
  return listing;
}

/** Tells whether a path matches one of the globs. */
export function matcherOf(globs: readonly string[]): ((path: string) => boolean) | undefined {
  return globs.length === 0 ? undefined : picomatch([...globs]);
}

interface Walk {
  /** Where to begin, inside the folder. */
  start?: string;
  /** What to leave out, with all that is under it. */
  isIgnored?: (path: string) => boolean;
  onClosed?: (folder: string, why: string) => void;
}

/** The one walk of a folder: all that is under it but dot files and `node_modules`. Links are not followed. */
export function* entriesUnder(
  folder: string,
  { start = '', isIgnored, onClosed }: Walk = {},
): Generator<{ path: string; dirent: Dirent }> {
  const folders = [start];
  for (const parent of folders) {
    let dirents: Dirent[] = [];
    try {
      dirents = readdirSync(`${folder}/${parent}`, { withFileTypes: true });
    } catch (error) {
      onClosed?.(parent, whyUnreadable(error));
    }
    for (const dirent of dirents) {
      const path = parent === '' ? dirent.name : `${parent}/${dirent.name}`;
      if (dirent.name[0] === '.' || dirent.name === 'node_modules' || isIgnored?.(path)) continue;
      if (dirent.isDirectory()) folders.push(path);
      yield { path, dirent };
    }
  }
}
