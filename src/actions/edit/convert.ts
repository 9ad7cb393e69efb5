import * as z from 'zod/mini';
import { convertFile } from '../../changes/file-change.ts';
import type { Part } from '../../changes/proposal.ts';
import { SETTINGS_FILE } from '../../core/model/settings.ts';
import { decode } from '../../markdown/encoding.ts';
import { openBanks } from '../../vault/read/banks.ts';
import type { Vault } from '../../vault/read/open.ts';

export const encodingInput = z
  .optional(z.string())
  .check(z.describe('The encoding of the files that are not UTF-8, such as windows-1250. Default: detected.'));

/** One part for each of the vault's files that is not valid text, which saves it as UTF-8. */
export function conversionsOf({ store, tree }: Vault, encoding: string | undefined): Part[] {
  const notes = tree.unreadable.filter(({ problems }) => problems.some(({ rule }) => rule === 'encoding'));
  const banks = openBanks(store, tree).findings.filter(({ rule }) => rule === 'encoding');
  return [...[...notes, ...banks].map(({ path }) => path), SETTINGS_FILE, 'MISSION.md'].flatMap((path) => {
    const bytes = store.read(path);
    return bytes === null || decode(bytes) !== null ? [] : (convertFile(path, bytes, encoding) ?? []);
  });
}
