import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';
import { hashOf } from '../core/digest.ts';
import { LstackError } from '../core/errors.ts';

/** What a replaced file hands on to its successor. */
export interface Permissions {
  mode: number;
  uid: number;
  gid: number;
}

const RENAME_PATIENCE_MS = 3000;

const NO_PERMISSION = 'permission was denied. Check who may write to it and to its folder';
const FILE_IN_THE_WAY = 'a file stands where a folder is needed. Rename that file';
const REASONS: Record<string, string> = {
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'your disk quota is used up. Free some space',
  EFBIG: 'it is larger than this system allows a file to be. Raise the limit',
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'the disk is read-only. Copy the vault to one that is not',
  EBUSY: 'another program has it open. Close it there',
  EISDIR: 'a folder has its name. Rename that folder',
  ENOTDIR: FILE_IN_THE_WAY,
  EEXIST: FILE_IN_THE_WAY,
  ENAMETOOLONG: 'its name is too long. Choose a shorter one',
  ELOOP: 'its links lead in a circle. Mend them',
};

/** Such as `ENOENT`; null for an error that is not the operating system's. */
export function systemCode(error: unknown): string | null {
  if (!(error instanceof Error) || !('errno' in error) || !('code' in error)) return null;
  return typeof error.code === 'string' ? error.code : null;
}

/** Turns a failure of the disk into one line about `path`. */
export function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const code = systemCode(error);
    if (code === null) throw error;
    const reason = REASONS[code] ?? `the system reported ${code}. Check the disk`;
    throw new LstackError('write_failed', `Cannot write ${path}: ${reason}, then try again.`);
  }
}

/** For a step whose failure on the disk costs nothing, such as tidying up. False when it failed. */
export function attempt(step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (systemCode(error) === null) throw error;
    return false;
  }
}

/** Null when what `read` looks at does not exist. */
export function unlessMissing<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return null;
    throw error;
  }
}

export function bytesAt(file: string): Buffer | null {
  return fs.existsSync(file) ? unlessMissing(() => fs.readFileSync(file)) : null;
}

export function hashAt(file: string): string | null {
  const bytes = bytesAt(file);
  return bytes && hashOf(bytes);
}

export function namesIn(folder: string): string[] {
  return unlessMissing(() => fs.readdirSync(folder)) ?? [];
}

/** Undefined for text that is not JSON, such as a line that a crash cut short. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Writes a file that nothing reads until it is renamed. */
export function stage(file: string, content: Uint8Array | string, like: Permissions | null, durable: boolean): void {
  const fd = fs.openSync(file, 'wx');
  try {
    // Only root may give a file away, and some file systems have no modes.
    if (like) attempt(() => fs.fchownSync(fd, like.uid, like.gid));
    if (like) attempt(() => fs.fchmodSync(fd, like.mode & 0o7777));
    fs.writeFileSync(fd, content);
    if (durable) fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** On Windows a virus scanner or a search indexer holds a new file for a moment, and a rename fails meanwhile. */
export function rename(from: string, to: string): void {
  if (process.platform === 'win32') stubborn.retry.renameSync({ timeout: RENAME_PATIENCE_MS })(from, to);
  else fs.renameSync(from, to);
}

/** Replaces `target` in one step, even where a folder of the vault is on another disk. */
export function moveInto(staged: string, target: string): void {
  try {
    rename(staged, target);
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error;
    const beside = join(dirname(target), `.lstack-${randomBytes(6).toString('hex')}.tmp`);
    try {
      stage(beside, fs.readFileSync(staged), fs.statSync(staged), true);
      rename(beside, target);
    } finally {
      fs.rmSync(beside, { force: true });
    }
    fs.unlinkSync(staged);
  }
}

/** Makes new names in a folder outlast a power cut. Windows cannot open a folder, and needs no such step. */
export function syncFolder(folder: string): void {
  attempt(() => {
    const fd = fs.openSync(folder, 'r');
    try {
      fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  });
}

/** For a write that a read-only vault can do without. Null if it failed. */
export function ifWritable<T>(write: () => T): T | null {
  try {
    return write();
  } catch (error) {
    if (error instanceof LstackError || systemCode(error) !== null) return null;
    throw error;
  }
}

const made = { changes: 0, appends: 0 };

/** How many changes to files this process has begun to write. */
export function changesMade(): number {
  return made.changes;
}

/** Differs once this process has changed a file or added to the evidence. */
export function writesMade(): number {
  return made.changes + made.appends;
}

export function countWrite(kind: keyof typeof made): void {
  made[kind] += 1;
}
