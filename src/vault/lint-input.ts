import { VERSION } from '../core/version.ts';
import type { LintInput } from '../lint/rule.ts';
import { openBanks } from './banks.ts';
import { evidenceFaults } from './evidence-faults.ts';
import { listFiles } from './list-files.ts';
import type { Vault } from './open.ts';
import { ownProgressFiles } from './own-progress-files.ts';
import { readText } from './read.ts';

/** The vault with what only lint needs to know of it: all its files, its banks, its evidence and the version that it was set up with. */
export function lintInput(vault: Vault): LintInput {
  const installedVersion = readText(vault.root, '.lstack/VERSION')?.trim() ?? null;
  const banks = openBanks(vault.root, vault.tree);
  const ownFilesAtGeneratedNames = [...vault.ownFilesAtGeneratedNames, ...ownProgressFiles(vault.root)];
  return {
    ...vault,
    ownFilesAtGeneratedNames,
    banks,
    evidence: evidenceFaults(vault.root),
    files: allFiles(vault),
    installedVersion,
    programVersion: VERSION,
  };
}

/** Every file that a link can lead to. */
export function allFiles({ root, settings, filesInKb }: Vault): string[] {
  // kb/ is by far the largest folder, and was listed to find the nodes, unless some of it is ignored.
  return settings.ignore.length > 0 ? listFiles(root).files : [...filesInKb, ...listFiles(root, ['kb']).files];
}
