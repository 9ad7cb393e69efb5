import fs from 'node:fs';
import { join, posix, sep } from 'node:path';
import { attempt } from './disk.ts';
import { isPlainPath } from './guard.ts';

/** An exam workspace keeps its bank and its `assets/` in this folder, which may be left behind when they are copied. */
const WORKSPACE_FOLDER = /^references\//;

/**
 * Finds the files that one bank names. A path is tried from the bank's folder, then from each folder above it, so a
 * workspace can be copied in whole or in parts. Null unless it leads to a readable file that is really in the vault.
 */
export function assetFinder(root: string, bankFile: string): (written: string) => string | null {
  const steps = bankFile.split('/').slice(0, -1);
  const folders = [...steps.map((_, up) => steps.slice(0, steps.length - up).join('/')), '', 'sources'];
  const known = new Map<string, string | null>();
  const find = (written: string): string | null => {
    const path = written.replaceAll('\\', '/');
    if (/^(?:\/|[a-z][a-z\d+.-]*:)/i.test(path)) return null;
    const spellings = new Set([path, path.normalize('NFC'), path.normalize('NFD'), path.replace(WORKSPACE_FOLDER, '')]);
    const places = [...spellings].flatMap((spelling) => folders.map((folder) => posix.join(folder, spelling)));
    // The first that exists is the one meant, even if it cannot be shown.
    const place = places.find((one) => isPlainPath(one) && fs.existsSync(join(root, one)));
    return place !== undefined && canBeShown(root, place) ? place : null;
  };
  return (written) => {
    if (!known.has(written)) known.set(written, find(written));
    return known.get(written) ?? null;
  };
}

function canBeShown(root: string, path: string): boolean {
  let sound = false;
  attempt(() => {
    const real = fs.realpathSync.native(join(root, path));
    const stats = fs.statSync(real);
    fs.accessSync(real, fs.constants.R_OK);
    sound = real.startsWith(join(fs.realpathSync.native(root), sep)) && stats.isFile() && stats.size > 0;
  });
  return sound;
}
