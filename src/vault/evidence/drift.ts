import { replaceFile } from '../../changes/file-change.ts';
import { mendMerged } from '../../changes/node/merged-note.ts';
import type { Part } from '../../changes/proposal.ts';
import { LstackError } from '../../core/errors.ts';
import type { Node, UnreadableNode } from '../../core/model/node.ts';
import type { Drift } from '../../core/schedule/drift.ts';
import { decode } from '../../markdown/encoding.ts';
import { driftIn } from '../../progress/applied-results.ts';
import type { Vault } from '../read/open.ts';

export function driftOfNode({ evidence, settings, today }: Vault, node: Node): Drift | null {
  return driftIn(evidence().totals.nodes.get(node.id), node.fields, settings.scheduling, today);
}

/** The repair of a note that a merge left unreadable; null if it needs the learner. */
export function mergedNotePart(vault: Vault, note: UnreadableNode): Part | null {
  if (!note.problems.some(({ rule }) => rule === 'merge-conflict' || rule === 'field')) return null;
  const bytes = vault.store.read(note.path);
  const text = bytes && decode(bytes);
  if (bytes === null || text === null) return null;
  try {
    const mended = mendMerged(note, text, vault.settings.layout, (node) => driftOfNode(vault, node));
    return (
      mended && {
        ...replaceFile(note.path, bytes, mended.text),
        key: note.id,
        events: mended.events,
        records: [mended.record],
      }
    );
  } catch (error) {
    // Frontmatter that cannot be edited safely stays as it is, and lint names it.
    if (error instanceof LstackError) return null;
    throw error;
  }
}
