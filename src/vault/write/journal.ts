import fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { LstackError } from '../../core/errors.ts';
import {
  attempt,
  bytesAt,
  countWrite,
  hashAt,
  moveInto,
  parseJson,
  rename,
  stage,
  syncFolder,
  writing,
} from '../disk.ts';
import { Guard, STATE_FOLDER } from '../guard.ts';

/**
 * Holds a change to several files while it is under way. Step n has `n.new`, its new bytes (empty for a
 * deletion), until it is done, and `n.old` if there was a file. The journal's name gives the direction.
 */
export const STAGING_FOLDER = `${STATE_FOLDER}/staging`;
const FORWARD = 'forward.json';
const BACK = 'back.json';

const journalSchema = z.object({
  steps: z.array(
    z.object({
      path: z.string(),
      before: z.nullable(z.string()),
      after: z.nullable(z.string()),
      starter: z.optional(z.boolean()),
    }),
  ),
  /** The folders of topics when it began. */
  topics: z.optional(z.array(z.string())),
  /** Folders to remove if they are empty after going forward, and after going back. Deepest first. */
  emptied: z.array(z.string()),
  created: z.array(z.string()),
});

/** `before` and `after` are hashes; null stands for no file. */
type Journal = z.infer<typeof journalSchema>;
type Step = Journal['steps'][number];

export function stagedFile(staging: string, step: number, side: 'new' | 'old'): string {
  return join(staging, `${step}.${side}`);
}

export function isInterrupted(root: string): boolean {
  return [FORWARD, BACK].some((name) => fs.existsSync(join(root, STAGING_FOLDER, name)));
}

/** Takes every staged step, or throws with none taken. Once the journal has its name, a kill only delays that. */
export function runJournal(guard: Guard, journal: Journal): void {
  const staging = guard.locate(STAGING_FOLDER);
  writing(STAGING_FOLDER, () => {
    const draft = join(staging, 'journal.tmp');
    stage(draft, JSON.stringify(journal), null, true);
    rename(draft, join(staging, FORWARD));
  });
  syncFolder(staging);
  forwardOrBack(guard, staging, journal);
}

/** Completes a change that was killed. If the learner has since edited a file it had yet to write, takes it back. */
export function finishInterrupted(root: string): void {
  if (!fs.existsSync(join(root, STAGING_FOLDER))) return;
  const staging = new Guard(root).locate(STAGING_FOLDER);
  const [forward, back] = [FORWARD, BACK].map((name) => readJournal(staging, name));
  const guard = new Guard(root, [], (back ?? forward)?.topics);
  if (back) goBack(guard, staging, back);
  try {
    if (forward) forwardOrBack(guard, staging, forward);
  } catch (error) {
    // After a rollback the proposal is pending again, and the next apply reports the error, so it is dropped here.
    if (!(error instanceof LstackError) || isInterrupted(root)) throw error;
  }
  writing(STAGING_FOLDER, () => fs.rmSync(staging, { recursive: true, force: true }));
}

export function clearStaging(staging: string): void {
  attempt(() => fs.rmSync(staging, { recursive: true, force: true }));
}

function readJournal(staging: string, name: string): Journal | null {
  const bytes = writing(STAGING_FOLDER, () => bytesAt(join(staging, name)));
  if (bytes === null) return null;
  const read = journalSchema.safeParse(parseJson(bytes.toString()));
  if (read.success) return read.data;
  const problem = `${STAGING_FOLDER}/${name}, the record of an interrupted write, is damaged`;
  throw new LstackError('unreadable', `${problem}. Check the files you last changed, then delete its folder.`);
}

function forwardOrBack(guard: Guard, staging: string, journal: Journal): void {
  const folders = new Set<string>();
  countWrite('changes');
  try {
    for (const [index, step] of journal.steps.entries()) {
      writing(step.path, () => takeStep(guard, step, stagedFile(staging, index, 'new'), folders));
    }
  } catch (error) {
    writing(STAGING_FOLDER, () => rename(join(staging, FORWARD), join(staging, BACK)));
    syncFolder(staging);
    goBack(guard, staging, journal);
    throw error;
  }
  for (const folder of folders) syncFolder(folder);
  close(guard, join(staging, FORWARD), journal.emptied);
}

function takeStep(guard: Guard, step: Step, staged: string, folders: Set<string>): void {
  if (!fs.existsSync(staged)) return;
  const target = guard.locateStep(step);
  const found = hashAt(target);
  if (found !== step.before) {
    if (found !== step.after) {
      throw new LstackError('stale', `${step.path} changed just now, so nothing was written. Try again.`);
    }
    fs.unlinkSync(staged);
    return;
  }
  const folder = dirname(target);
  if (!folders.has(folder)) fs.mkdirSync(folder, { recursive: true });
  folders.add(folder);
  if (step.after === null) {
    fs.rmSync(target, { force: true });
    fs.unlinkSync(staged);
  } else if (hashAt(staged) === step.after) {
    moveInto(staged, target);
  } else {
    throw new LstackError(
      'write_failed',
      `Cannot write ${step.path}: its new bytes did not reach the disk. Try again.`,
    );
  }
}

/** Only renames and deletes, so it works on a full disk. A file that no longer holds what was written stays. */
function goBack(guard: Guard, staging: string, journal: Journal): void {
  const folders = new Set<string>();
  for (const [index, step] of [...journal.steps.entries()].reverse()) {
    const old = stagedFile(staging, index, 'old');
    writing(step.path, () => {
      const target = ifAllowed(() => guard.locateStep(step));
      if (target === null || !holds(target, step.after)) return;
      folders.add(dirname(target));
      if (step.before === null) fs.rmSync(target, { force: true });
      else if (fs.existsSync(old)) moveInto(old, target);
    });
  }
  for (const folder of folders) syncFolder(folder);
  close(guard, join(staging, BACK), journal.created);
}

function holds(file: string, hash: string | null): boolean {
  let same = false;
  attempt(() => {
    same = hashAt(file) === hash;
  });
  return same;
}

function ifAllowed(locate: () => string): string | null {
  try {
    return locate();
  } catch (error) {
    if (error instanceof LstackError) return null;
    throw error;
  }
}

function close(guard: Guard, journalFile: string, emptyFolders: readonly string[]): void {
  for (const path of emptyFolders) {
    const folder = ifAllowed(() => guard.locate(path));
    if (folder !== null && !guard.isLink(path)) attempt(() => fs.rmdirSync(folder));
  }
  // The journal goes first: without its staged files it would be misread.
  if (attempt(() => fs.unlinkSync(journalFile))) clearStaging(dirname(journalFile));
}
