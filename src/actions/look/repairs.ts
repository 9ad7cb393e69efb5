import { missingEvidence } from '../../vault/evidence/missing.ts';
import type { Vault } from '../../vault/read/open.ts';
import { scheduleRepairs } from './drift.ts';
import { renameRepairs } from './renames.ts';
import { clockRepairs } from './wrong-clock.ts';

/** Something that an editor, a sync or a clock has put wrong, and that the queue would otherwise hide. */
export interface Repair {
  kind: string;
  /** Null when it is about the vault as a whole. */
  node: string | null;
  /** Whole sentences, which name the node and no command for `fixable`. */
  message: string;
  /** Whether `lint --fix` proposes the repair. */
  fixable: boolean;
}

/** `due` runs these every time, so each must cost next to nothing when all is well. */
const FINDERS: readonly ((vault: Vault) => Repair[])[] = [
  evidenceRepairs,
  renameRepairs,
  clockRepairs,
  scheduleRepairs,
];

export function repairsOf(vault: Vault): Repair[] {
  return FINDERS.flatMap((find) => find(vault));
}

function evidenceRepairs(vault: Vault): Repair[] {
  const message = missingEvidence(vault);
  return message === null ? [] : [{ kind: 'missing_evidence', node: null, message, fixable: false }];
}
