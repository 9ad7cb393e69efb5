import { existsSync, readFileSync } from 'node:fs';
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

/** Whoever runs the program. */
export interface User {
  folder: () => string;
  /** `LSTACK_VAULT`. Empty means that there is no home vault. */
  vault: string | undefined;
}

/** In the user's folder. It holds the path of the vault that serves wherever no other is found. */
export const HOME_VAULT_FILE = '.lstack/home-vault';

function homeVault({ folder, vault }: User): string | null {
  const file = join(folder(), HOME_VAULT_FILE);
  const named = vault ?? (existsSync(file) ? readFileSync(file, 'utf8').trim() : '');
  if (named === '') return null;
  const root = resolve(named.replace(/^~(?=[/\\]|$)/, folder));
  if (existsSync(join(root, SETTINGS_FILE))) return root;
  const [source, way] =
    vault === undefined ? [file, 'Run `lstack home-vault` in your vault'] : ['LSTACK_VAULT', 'Correct that variable'];
  throw new LstackError('no_vault', `There is no vault here, nor in ${root}, which ${source} names. ${way}.`);
}

export function findVault(from: string, user?: User): string {
  const root = nearestVault(from) ?? (user ? homeVault(user) : null);
  if (root !== null) return root;
  const problem = `This is not a vault: there is no ${SETTINGS_FILE} in ${from} or above it`;
  throw new LstackError(
    'no_vault',
    `${problem}. Go to your vault's folder, name it with --vault, or run \`lstack home-vault\` there to use it everywhere.`,
    {
      action: 'init',
      meaning: 'make this folder a vault',
    },
  );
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
