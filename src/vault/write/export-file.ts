import fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import { attempt, rename, stage, unlessMissing, writing } from '../disk.ts';
import { checkWritable, EVIDENCE_FOLDER, Guard } from '../guard.ts';
import { BANK_FOLDER } from '../read/banks.ts';
import { settingsOf } from '../read/settings.ts';

/** Closed to an export, beside the folders that lstack never writes. */
const CLOSED = ['.lstack', EVIDENCE_FOLDER, BANK_FOLDER];
const NOTE_OR_SETTINGS = /(?:\.md|^lstack\.yaml)[. ]*$/i;

/** Writes the file whole or not at all, inside the vault or outside it, and returns its absolute path. */
export function writeExport(root: string, out: string, text: string, force: boolean): string {
  const named = resolve(root, out);
  const file = writing(out, () => realPath(named));
  const realRoot = realPath(root);
  const guard = new Guard(root, CLOSED, foldersOpenToExport(root));
  // A link can lead into a closed folder, and a closed folder can be a link.
  for (const way of [relative(root, named), relative(realRoot, file)].map((path) => path.replaceAll(sep, '/'))) {
    if (way !== '' && way.split('/')[0] !== '..' && !isAbsolute(way)) guard.locate(way);
  }
  if ([named, file].some((path) => NOTE_OR_SETTINGS.test(basename(path)))) {
    throw new LstackError('refused', `Will not write ${out}: that names a note or the settings. Choose another name.`);
  }
  if (writing(out, () => fs.statSync(file, { throwIfNoEntry: false })?.isDirectory())) {
    throw new LstackError('usage', `${out} is a folder. Give --out the name of a file.`);
  }
  const old = checkWritable(file, out);
  if (old && !force)
    throw new LstackError('refused', `${out} exists. Choose another name, or replace it with --force.`);
  const staged = join(dirname(file), `.lstack-export-${process.pid}.tmp`);
  try {
    writing(out, () => {
      fs.mkdirSync(dirname(file), { recursive: true });
      stage(staged, text, old, true);
      rename(staged, file);
    });
  } finally {
    attempt(() => fs.rmSync(staged, { force: true }));
  }
  return named;
}

/** An adopted vault's `notes/` is a folder like any other, but lstack reads its course files from `sources/` there too. */
export function foldersOpenToExport(root: string): string[] {
  const { layout } = settingsOf(root);
  return [...layout.folders, ...(layout.isReserved('notes') ? [] : ['notes'])];
}

/** With every link followed, as far as the path exists. */
function realPath(path: string): string {
  const real = unlessMissing(() => fs.realpathSync.native(path));
  return real ?? (dirname(path) === path ? path : join(realPath(dirname(path)), basename(path)));
}
