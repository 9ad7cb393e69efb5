import type { Repair } from '../../core/model/finding.ts';
import { missingEvidence } from '../../vault/evidence/missing.ts';
import { withoutNamesakes } from '../../vault/evidence/namesakes.ts';
import type { Vault } from '../../vault/read/open.ts';
import { scheduleRepairs } from './drift.ts';
import { renameRepairs } from './renames.ts';
import { clockRepairs } from './wrong-clock.ts';

/** `due` runs these every time, so each must cost next to nothing when all is well. */
const FINDERS: readonly ((vault: Vault) => Repair[])[] = [
  evidenceRepairs,
  renameRepairs,
  clockRepairs,
  scheduleRepairs,
];

export function repairsOf(vault: Vault): Repair[] {
  const separated = withoutNamesakes(vault);
  return FINDERS.flatMap((find) => find(separated));
}

function evidenceRepairs(vault: Vault): Repair[] {
  const message = missingEvidence(vault);
  return message === null ? [] : [{ kind: 'missing_evidence', node: null, message, fixable: false }];
}
