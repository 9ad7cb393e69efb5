import { resolve } from 'node:path';
import { awaitsInit, findVault, nearestVault, vaultAt } from '../../vault/find.ts';

/** The root for a door's `Context`: the folder that the learner named, else the vault around `cwd`. */
export function locateVault(cwd: string, named: string | undefined): string {
  return named === undefined ? findVault(cwd) : vaultAt(resolve(cwd, named));
}

/** The root of the vault that holds `cwd`, if one does. */
export function vaultAround(cwd: string): string | null {
  return nearestVault(cwd);
}

/** As `locateVault`, but also a folder whose `init` is still a proposal. */
export function locateProposals(cwd: string, named: string | undefined): string {
  const folder = resolve(cwd, named ?? '.');
  return awaitsInit(folder) ? folder : locateVault(cwd, named);
}

export function isVault(folder: string): boolean {
  return nearestVault(folder) === resolve(folder);
}
