import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { LstackError } from '../core/errors.ts';
import { SETTINGS_FILE } from '../core/model/settings.ts';
import { namesIn } from './disk.ts';
import { STATE_FOLDER } from './guard.ts';

/** The nearest folder with `lstack.yaml`, from `from` upward. */
export function nearestVault(from: string): string | null {
  for (let folder = resolve(from); ; folder = dirname(folder)) {
    if (existsSync(join(folder, SETTINGS_FILE))) return folder;
    if (dirname(folder) === folder) return null;
  }
}

export function findVault(from: string): string {
  const root = nearestVault(from);
  if (root !== null) return root;
  const problem = `This is not a vault: there is no ${SETTINGS_FILE} in ${from} or above it`;
  throw new LstackError('no_vault', `${problem}. Go to your vault's folder, or name it with --vault.`, {
    action: 'init',
    meaning: 'make this folder a vault',
  });
}

/** Never looks upward: a mistyped folder must not open the vault that happens to be around it. */
export function vaultAt(folder: string): string {
  if (existsSync(join(folder, SETTINGS_FILE))) return folder;
  const problem = existsSync(folder) ? `${folder} is not a vault` : `There is no folder ${folder}`;
  throw new LstackError('no_vault', `${problem}. Name the folder that holds ${SETTINGS_FILE}.`);
}

export function awaitsInit(folder: string): boolean {
  return !existsSync(join(folder, SETTINGS_FILE)) && namesIn(join(folder, STATE_FOLDER, 'proposals')).length > 0;
}
