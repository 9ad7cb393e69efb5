import fs from 'node:fs';
import { join, posix } from 'node:path';
import type { Write } from '../../changes/proposal.ts';
import { hashOf } from '../../core/digest.ts';
import { attempt, hashAt, type Permissions, stage, writing } from '../disk.ts';
import { checkWritable, Guard } from '../guard.ts';
import { settingsOf } from '../read/settings.ts';
import { clearStaging, finishInterrupted, isInterrupted, runJournal, STAGING_FOLDER, stagedFile } from './journal.ts';

export interface Step extends Write {
  /** For a file that comes back or moves. A replaced file keeps its own. */
  permissions?: Permissions | undefined;
}

/** Takes the steps in order, all or none, then removes any `emptied` folder that is empty. Needs the lock. */
export function transact(root: string, steps: readonly Step[], emptied: readonly string[]): void {
  finishInterrupted(root);
  const topics = settingsOf(root).layout.writableFolders;
  const guard = new Guard(root, [], topics);
  const staging = guard.locate(STAGING_FOLDER);
  try {
    writing(STAGING_FOLDER, () => fs.mkdirSync(staging));
    for (const [index, step] of steps.entries()) {
      const target = guard.locateStep(step);
      const old = checkWritable(target, step.path);
      writing(step.path, () => {
        const like = old ?? step.permissions ?? null;
        stage(stagedFile(staging, index, 'new'), step.after ?? '', like, false);
        if (old) keepOld(target, stagedFile(staging, index, 'old'), old);
      });
    }
    const filled = steps.flatMap(({ after }, index) => (after === null ? [] : stagedFile(staging, index, 'new')));
    writing(STAGING_FOLDER, () => flushFiles(filled));
    runJournal(guard, {
      steps: steps.map(({ path, before, after, starter }) => ({
        path,
        before,
        after: after && hashOf(after),
        starter,
      })),
      topics,
      emptied: [...emptied],
      created: missingFolders(root, steps),
    });
  } finally {
    if (!isInterrupted(root)) clearStaging(staging);
  }
}

/** A step for one of lstack's own files, whatever it holds now. Null deletes it. */
export function overwriteStep(root: string, path: string, content: Uint8Array | string | null): Step {
  const before = writing(path, () => hashAt(join(root, path)));
  return { path, before, after: typeof content === 'string' ? Buffer.from(content) : content };
}

/** Every folder above these files, deepest first. */
export function foldersAbove(files: readonly { path: string }[]): string[] {
  const folders = new Set<string>();
  for (const { path } of files) {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) folders.add(folder);
  }
  return [...folders].sort((a, b) => b.length - a.length);
}

export function missingFolders(root: string, files: readonly { path: string }[]): string[] {
  return foldersAbove(files).filter((folder) => !fs.existsSync(join(root, folder)));
}

/** Keeps the old file as a hard link, which costs no space and can be renamed back even on a full disk. */
function keepOld(file: string, kept: string, like: Permissions): void {
  if (!attempt(() => fs.linkSync(file, kept))) stage(kept, fs.readFileSync(file), like, true);
}

/** Returns once these files would outlast a power cut. */
function flushFiles(files: readonly string[]): void {
  for (const file of files) {
    // Windows flushes only a file that is open for writing; elsewhere a kept mode may forbid that.
    const fd = fs.openSync(file, process.platform === 'win32' ? 'r+' : 'r');
    try {
      fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  }
}
