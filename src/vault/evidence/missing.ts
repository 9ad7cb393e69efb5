import { isGenerated } from '../../core/model/file-names.ts';
import { EVIDENCE_FOLDER } from '../guard.ts';
import { readText } from '../read/files.ts';
import type { Vault } from '../read/open.ts';
import { evidenceNames } from './history.ts';

/**
 * The name that lstack gives an evidence file. A sync tool's conflict copy must not match, as it may be deleted at any
 * time.
 */
const EVIDENCE_FILE = /^\d{8}T[\w-]+\.jsonl$/;
const BUILT_FROM = /^<!-- Built from the evidence up to (\S+) -->\r?\n/m;

export function progressIndex({ settings }: Vault): string {
  return `${settings.layout.progressFolder}/index.md`;
}

/**
 * The progress page's last line, which names the latest evidence file. A sync that carries only Markdown still brings
 * this line, so another device can tell that evidence is missing.
 */
export function builtFromLine({ store }: Vault): string {
  const latest = evidenceNames(store).findLast((name) => EVIDENCE_FILE.test(name));
  return latest === undefined ? '' : `<!-- Built from the evidence up to ${latest} -->\n`;
}

export function withoutBuiltFrom(page: string): string {
  return page.replace(BUILT_FROM, '');
}

/** A warning if the progress page was built from evidence that this device lacks; otherwise null. */
export function missingEvidence(vault: Vault): string | null {
  const index = progressIndex(vault);
  const text = readText(vault.store, index);
  const latest = text !== null && isGenerated(text) ? BUILT_FROM.exec(text)?.[1] : undefined;
  if (latest === undefined || evidenceNames(vault.store).includes(latest)) return null;
  return `Some of your answers have not reached this device: the evidence in ${EVIDENCE_FOLDER}/ is older than the notes. Your progress and your cards' dates leave them out, and the progress pages are kept as they were. Have your sync carry .jsonl files. If those answers are gone for good, delete ${index}.`;
}
