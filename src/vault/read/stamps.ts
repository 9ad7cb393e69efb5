import fs from 'node:fs';
import { join } from 'node:path';
import { SETTINGS_FILE } from '../../core/model/settings.ts';
import { PLUGIN_SETTINGS } from '../../markdown/cards/syntax.ts';
import { attempt } from '../disk.ts';
import { EVIDENCE_FOLDER } from '../guard.ts';
import { PROPOSALS_FOLDER } from '../write/proposal-header.ts';
import { BANK_FOLDER } from './banks.ts';
import { listFiles } from './list-files.ts';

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

/**
 * One line for each thing outside `kb/` that a page rests on. There are thousands of evidence files, so only their
 * folder is asked: a quiz shows when it begins and when it leaves a result, not at each answer.
 */
export function stampsBesideKb(root: string): string[] {
  const banks = listFiles(join(root, BANK_FOLDER)).files.map((file) => `${BANK_FOLDER}/${file}`);
  const paths = [SETTINGS_FILE, PLUGIN_SETTINGS, EVIDENCE_FOLDER, PROPOSALS_FOLDER, ...banks];
  return paths.map((path) => `${path} ${stampOf(join(root, path))}`);
}
