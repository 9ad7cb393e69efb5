import { posix } from 'node:path';
import type { Part, Proposal, Write } from '../../changes/proposal.ts';
import { hashOf } from '../../core/digest.ts';
import { LstackError } from '../../core/errors.ts';
import type { AppliedEvent, IdentityEvent, Undone } from '../../core/model/event.ts';
import type { Moment } from '../context.ts';
import { bytesAt, type Permissions, writing } from '../disk.ts';
import { eventLines, evidencePath, newFileId, stamp } from '../evidence/file.ts';
import { checkWritable, locateWrites } from '../guard.ts';
import { settingsOf } from '../read/settings.ts';
import { withLock } from './lock.ts';
import {
  contentPath,
  ENDINGS_PATH,
  endingsText,
  findHeader,
  type Header,
  headerPath,
  someOf,
} from './proposal-header.ts';
import { foldersAbove, missingFolders, overwriteStep, type Step, transact } from './transaction.ts';
import { keepUndoRecord, latestUndoRecord, type UndoRecord } from './undo-record.ts';
import { VIEWS_OWED_PATH } from './views-owed.ts';

interface Applying {
  /** The keys of the parts that were written, and of those left for later. */
  applied: string[];
  pending: string[];
  written: string[];
}

/** A write, with what its file holds now. */
interface Found extends Write {
  old: Uint8Array | null;
  permissions: Permissions | undefined;
}

/** Writes the chosen parts of a saved proposal with their evidence: all of them or none, and each at most once. */
export function applyProposal(moment: Moment, proposal: Proposal, only?: readonly string[]): Applying {
  const { root } = moment;
  return withLock(root, () => {
    // Read under the lock: another process may have applied it since it was loaded.
    const header = findHeader(root, proposal.id);
    const parts = pendingParts(proposal, header, only);
    const writes = parts.flatMap((part) => part.writes);
    const found = findUnchanged(root, writes, (changed) => {
      const problem = `${changed} changed after the preview, so nothing was written and nothing is lost`;
      return new LstackError('stale', `${problem}. Run \`${proposal.refresh}\` for a fresh preview.`);
    });
    const applied = new Set(parts.map((part) => part.key));
    const pending = header.keys.filter((key) => !applied.has(key));
    const apply = newFileId(moment.now);
    const events = parts.flatMap((part) => part.events).map((event) => ({ ...event, apply }));
    const undo = keepUndoRecord(root, {
      apply,
      proposal: proposal.id,
      quiz: proposal.quiz,
      keys: [...applied],
      day: moment.today,
      about: proposal.about,
      hasEvents: events.length > 0,
      folders: missingFolders(root, writes),
      steps: found.map(inverse).reverse(),
    });
    const steps = [
      ...withPermissionsOfMoved(found),
      ...undo,
      ...leavePending(root, header, pending),
      overwriteStep(root, VIEWS_OWED_PATH, moment.today),
      ...record(moment, proposal.quiz, apply, events),
    ];
    // A move takes away the folders that it empties, but never one at the top of the vault, such as kb/.
    const emptied = foldersAbove(writes.filter((write) => write.after === null)).filter((path) => path.includes('/'));
    transact(root, steps, emptied);
    return { applied: [...applied], written: writes.map((write) => write.path), pending };
  });
}

/** Brings back the bytes from before the latest apply that is not yet undone. Its evidence is cancelled, not removed. */
export function undoLatest(moment: Moment): { restored: string[] } {
  const { root } = moment;
  return withLock(root, () => {
    const { record: latest, forget } = latestUndoRecord(root);
    refuseStaleUndo(root, latest);
    const undone: Undone[] = latest.hasEvents ? [{ type: 'undone', apply: latest.apply }] : [];
    const steps = [
      ...latest.steps,
      forget,
      overwriteStep(root, ENDINGS_PATH, endingsText(root, latest.proposal, 'undone')),
      overwriteStep(root, VIEWS_OWED_PATH, moment.today),
      ...record(moment, latest.quiz, newFileId(moment.now), undone),
    ];
    transact(root, steps, latest.folders);
    return { restored: latest.steps.map((step) => step.path).reverse() };
  });
}

export function refuseStaleUndo(root: string, { steps }: UndoRecord): void {
  findUnchanged(root, steps, (changed) => {
    const problem = `${changed} changed after the latest apply, and an undo would lose that`;
    return new LstackError('stale', `${problem}. Nothing was undone; take that change back first, or edit by hand.`);
  });
}

/** `only` holds keys, exactly as the parts have them. */
function pendingParts(proposal: Proposal, header: Header, only: readonly string[] | undefined): Part[] {
  const pendingKeys = new Set(header.keys);
  const pending = proposal.parts.filter((part) => pendingKeys.has(part.key));
  if (only === undefined) return pending;
  const choices = `Choose from: ${someOf(header.keys)}`;
  if (only.length === 0) throw new LstackError('usage', `No part is chosen. ${choices}.`);
  const unknown = only.find((key) => !pendingKeys.has(key));
  if (unknown !== undefined) {
    const problem = `Proposal ${header.id} has no pending part ${JSON.stringify(unknown)}`;
    throw new LstackError('not_found', `${problem}. ${choices}.`);
  }
  const wanted = new Set(only);
  return pending.filter((part) => wanted.has(part.key));
}

function findUnchanged(root: string, writes: readonly Write[], refuse: (changed: string) => LstackError): Found[] {
  const found = locateWrites(root, writes, settingsOf(root).layout.writableFolders).map(({ write, file }): Found => {
    const stats = checkWritable(file, write.path);
    const permissions = stats ? { mode: stats.mode, uid: stats.uid, gid: stats.gid } : undefined;
    return { ...write, old: writing(write.path, () => bytesAt(file)), permissions };
  });
  const changed = found.filter(({ old, before }) => (old && hashOf(old)) !== before);
  if (changed.length > 0) throw refuse(someOf(changed.map(({ path }) => path)));
  return found;
}

function inverse({ path, after, old, permissions, starter }: Found): Step {
  return { path, before: after && hashOf(after), after: old, permissions, starter };
}

/** A move is a deletion and a new file with the same name or the same bytes, and a private file must stay private. */
function withPermissionsOfMoved(found: readonly Found[]): readonly Step[] {
  const deleted = new Map<string | null, Permissions | undefined>();
  for (const { path, before, after, permissions } of found) {
    if (after === null) deleted.set(posix.basename(path), permissions).set(before, permissions);
  }
  if (deleted.size === 0) return found;
  return found.map((write) => {
    if (write.old !== null || write.after === null) return write;
    return { ...write, permissions: deleted.get(hashOf(write.after)) ?? deleted.get(posix.basename(write.path)) };
  });
}

function leavePending(root: string, header: Header, keys: string[]): Step[] {
  if (keys.length > 0) return [overwriteStep(root, headerPath(header.id), JSON.stringify({ ...header, keys }))];
  return [
    overwriteStep(root, headerPath(header.id), null),
    overwriteStep(root, contentPath(header.id), null),
    overwriteStep(root, ENDINGS_PATH, endingsText(root, header.id, 'applied')),
  ];
}

/** Always the last step, so that a change which is taken back never has to remove evidence. */
function record(
  moment: Moment,
  quiz: string | undefined,
  id: string,
  events: (AppliedEvent | IdentityEvent | Undone)[],
): Step[] {
  if (events.length === 0) return [];
  const lines = eventLines(events.map((event) => stamp(moment, event)));
  return [overwriteStep(moment.root, evidencePath(quiz === undefined ? id : `${quiz}.${id}`), lines)];
}
