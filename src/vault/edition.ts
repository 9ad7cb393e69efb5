import { join } from 'node:path';
import { PLUGIN_SETTINGS } from '../markdown/card-syntax.ts';
import { BANK_FOLDER } from './banks.ts';
import { stampOf } from './file-stamp.ts';
import { SETTINGS_FILE } from './find.ts';
import { EVIDENCE_FOLDER } from './guard.ts';
import { listFiles } from './list-files.ts';
import { PROPOSALS_FOLDER } from './proposal-header.ts';

/**
 * One line for each thing outside `kb/` that a page rests on. There are thousands of evidence files, so only their
 * folder is asked: a quiz shows when it begins and when it leaves a result, not at each answer.
 */
export function stampsBesideKb(root: string): string[] {
  const banks = listFiles(join(root, BANK_FOLDER)).files.map((file) => `${BANK_FOLDER}/${file}`);
  const paths = [SETTINGS_FILE, PLUGIN_SETTINGS, EVIDENCE_FOLDER, PROPOSALS_FOLDER, ...banks];
  return paths.map((path) => `${path} ${stampOf(join(root, path))}`);
}
