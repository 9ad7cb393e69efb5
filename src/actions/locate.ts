import { resolve } from 'node:path';
import { findVault, nearestVault, vaultAt } from '../vault/find.ts';

/** The root for a door's `Context`: the folder that the learner named, else the vault around `cwd`. */
export function locateVault(cwd: string, named: string | undefined): string {
  return named === undefined ? findVault(cwd) : vaultAt(resolve(cwd, named));
}

export function isInVault(cwd: string): boolean {
  return nearestVault(cwd) !== null;
}
