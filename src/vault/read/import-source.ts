import fs from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import type { Skipped } from '../../core/model/finding.ts';
import type { Source } from '../../import/format.ts';
import { unlessMissing } from '../disk.ts';
import { reading } from './files.ts';
import { entriesUnder } from './list-files.ts';
import { loadNodes } from './nodes.ts';
import { settingsOf } from './settings.ts';

const MEGABYTE = 1024 * 1024;
const LARGEST_FILE = 1024 * MEGABYTE;
const MOST_FILES = 200_000;

/** A file or folder to import, by its absolute path, and what in it cannot be reached. It is never written. */
export function openSource(path: string, root: string): { source: Source; skipped: Skipped[] } {
  return reading(path, () => {
    const real = unlessMissing(() => fs.realpathSync.native(path));
    if (real === null) throw new LstackError('not_found', `There is no file or folder ${path}. Check the path.`);
    const vault = fs.realpathSync.native(root);
    if (real === vault || holdsOwnTopics(vault, real)) {
      throw new LstackError(
        'refused',
        `${path} is this vault's own, so its cards are here already. Name another source.`,
      );
    }
    const name = basename(path);
    const stats = fs.statSync(real);
    const obsidianVault = (): ObsidianVault => obsidianVaultAround(real, vault);
    if (stats.isDirectory()) {
      const skipped: Skipped[] = [];
      const files = filesIn(real, vault, skipped);
      return { source: { name, kind: 'folder', files, read: (file) => bytesIn(real, file), obsidianVault }, skipped };
    }
    if (!stats.isFile()) throw new LstackError('refused', `${path} is no file or folder. Save it as a file first.`);
    const bytes = bytesIn(dirname(real), basename(real));
    const read = (file: string): Uint8Array | null => (file === name ? bytes : bytesIn(dirname(real), file));
    return { source: { name, kind: 'file', files: [name], read, obsidianVault }, skipped: [] };
  });
}

function holdsOwnTopics(vault: string, real: string): boolean {
  if (!isWithin(vault, real)) return false;
  const settings = settingsOf(vault);
  if (settings.layout.topicFolders.some((folder) => isWithin(join(vault, folder), real))) return true;
  if (settings.layout.tags.length === 0) return false;
  return loadNodes(vault, settings).tree.nodes.some(({ path }) => isWithin(real, join(vault, path)));
}

type ObsidianVault = ReturnType<NonNullable<Source['obsidianVault']>>;

/** The nearest folder at or above this path that Obsidian has opened as a vault. */
export function obsidianRootOf(path: string): string | null {
  let folder = path;
  while (!fs.existsSync(join(folder, '.obsidian'))) {
    if (folder === dirname(folder)) return null;
    folder = dirname(folder);
  }
  return folder;
}

/** Null for a folder that is one itself. */
function obsidianVaultAround(real: string, vault: string): ObsidianVault {
  const folder = obsidianRootOf(real);
  if (folder === null || folder === real) return null;
  const files = filesIn(folder, vault, []);
  const around: Source = { name: basename(folder), kind: 'folder', files, read: (file) => bytesIn(folder, file) };
  return { vault: around, path: relative(folder, real).replaceAll(sep, '/') };
}

function bytesIn(folder: string, file: string): Uint8Array | null {
  const real = realFile(folder, file);
  if (real === null) return null;
  return reading(file, () => {
    if (fs.statSync(real).size <= LARGEST_FILE) return fs.readFileSync(real);
    const way = 'Export one deck at a time, or without its media';
    throw new LstackError('too_large', `${file} is over ${LARGEST_FILE / MEGABYTE} MB. ${way}.`);
  });
}

/** Null unless, with every link followed, it is an ordinary file in the folder. The name may be anything. */
function realFile(folder: string, file: string): string | null {
  try {
    const real = fs.realpathSync.native(join(folder, file));
    return isWithin(folder, real) && fs.statSync(real).isFile() ? real : null;
  } catch {
    return null;
  }
}

function filesIn(folder: string, vault: string, skipped: Skipped[]): string[] {
  const files: string[] = [];
  const isIgnored = (path: string): boolean => {
    if (join(folder, path) === vault) skipped.push({ where: path, why: 'it is the vault that is imported into' });
    return join(folder, path) === vault;
  };
  const onClosed = (path: string, why: string): void => {
    if (path === '') throw new LstackError('unreadable', `Cannot read ${folder}: ${why}. Mend that, then try again.`);
    skipped.push({ where: `${path}/`, why: `it cannot be read: ${why}` });
  };
  let met = 0;
  for (const { path, dirent } of entriesUnder(folder, { isIgnored, onClosed })) {
    met += 1;
    if (met > MOST_FILES) {
      throw new LstackError('too_large', `${folder} holds over ${MOST_FILES} files. Name a folder inside it.`);
    }
    if (dirent.isDirectory()) continue;
    if (dirent.isFile() || realFile(folder, path) !== null) files.push(path);
    else skipped.push({ where: path, why: 'it is neither a file nor a link to one inside the folder' });
  }
  return files.sort();
}

function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(join(folder, sep));
}
