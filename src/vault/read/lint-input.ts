import { LstackError } from '../../core/errors.ts';
import { isGenerated } from '../../core/model/file-names.ts';
import { isDefaultLayout } from '../../core/model/layout.ts';
import { VERSION } from '../../core/version.ts';
import type { LintInput } from '../../lint/rule.ts';
import { newTotals, type Totals } from '../../progress/totals.ts';
import { progressViews } from '../../views/progress/pages.ts';
import { evidenceFaults } from '../evidence/faults.ts';
import { withoutNamesakes } from '../evidence/namesakes.ts';
import { pastTextReader } from '../evidence/past-text.ts';
import { openBanks } from './banks.ts';
import { readText } from './files.ts';
import { listFiles } from './list-files.ts';
import type { Vault } from './open.ts';

/** The vault with what only lint needs to know of it: all its files, its banks, its evidence and the version that it was set up with. */
export function lintInput(vault: Vault): LintInput {
  const installedVersion = readText(vault.root, '.lstack/VERSION')?.trim() ?? null;
  const banks = openBanks(vault.root, vault.tree);
  const ownFilesAtGeneratedNames = [...vault.ownFilesAtGeneratedNames, ...ownProgressFiles(vault)];
  const totals = totalsIfReadable(vault);
  return {
    ...vault,
    ownFilesAtGeneratedNames,
    banks,
    evidence: evidenceFaults(vault.root),
    histories: { totals, textOf: pastTextReader(vault.root, totals) },
    files: allFiles(vault),
    pagesOf: () => null,
    installedVersion,
    programVersion: VERSION,
  };
}

/** An evidence folder that cannot be read is a finding, and must not stop the others. */
export function totalsIfReadable(vault: Vault): Totals {
  try {
    return withoutNamesakes(vault).evidence().totals;
  } catch (error) {
    if (error instanceof LstackError) return newTotals();
    throw error;
  }
}

/** Every file that a link can lead to. */
export function allFiles({ root, settings, listedFiles }: Vault): string[] {
  // kb/ is by far the largest folder, and was listed to find the nodes, unless some of it is ignored.
  return settings.ignore.length > 0 || !isDefaultLayout(settings.layout)
    ? listFiles(root).files
    : [...listedFiles, ...listFiles(root, (path) => path === settings.layout.home).files];
}

/** The learner's own files at the names of the progress views. */
export function ownProgressFiles({ root, settings }: Vault): string[] {
  return progressViews(settings.layout.home)
    .map(({ path }) => path)
    .filter((path) => {
      const onDisk = readText(root, path);
      return onDisk !== null && !isGenerated(onDisk);
    });
}
