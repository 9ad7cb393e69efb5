import { resolve } from 'node:path';
import { awaitsInit, findVault, nearestVault, type User, vaultAt } from '../../vault/find.ts';

export interface Whereabouts {
  cwd: string;
  user?: User | undefined;
}

/** The root for a door's `Context`: the folder that the learner named, else the vault around `cwd`, else their home vault. */
export function locateVault({ cwd, user }: Whereabouts, named: string | undefined): string {
  return named === undefined ? findVault(cwd, user) : vaultAt(resolve(cwd, named));
}

/** The root of the vault that holds `cwd`, if one does. */
export function vaultAround(cwd: string): string | null {
  return nearestVault(cwd);
}

/** As `locateVault`, but also a folder whose `init` is still a proposal. */
export function locateProposals(from: Whereabouts, named: string | undefined): string {
  const folder = resolve(from.cwd, named ?? '.');
  return awaitsInit(folder) ? folder : locateVault(from, named);
}

export function isVault(folder: string): boolean {
  return nearestVault(folder) === resolve(folder);
}
