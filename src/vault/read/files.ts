import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import { decodeLoosely } from '../../markdown/encoding.ts';
import { systemCode, unlessMissing } from '../disk.ts';

const REASONS: Readonly<Record<string, string>> = {
  EACCES: 'you have no permission to read it',
  EPERM: 'you have no permission to read it',
  EBUSY: 'another program is holding it',
  EISDIR: 'it is a folder',
  ELOOP: 'it is a link that leads back to itself',
  ENOENT: 'it is gone, or is a link to nothing',
};

/** Nearly every note fits, so reading one costs no allocation and no `stat`. */
const shared = Buffer.allocUnsafeSlow(64 * 1024);

/** Completes "It cannot be read: …". */
export function whyUnreadable(error: unknown): string {
  return REASONS[systemCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
}

/** Turns a failure of the disk into one line about `path`. */
export function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (systemCode(error) === null) throw error;
    throw new LstackError('unreadable', `Cannot read ${path}: ${whyUnreadable(error)}. Mend that, then try again.`);
  }
}

/** The file's bytes, or its size if that is over `limit`. The next call may overwrite the bytes: copy them to keep them. */
export function borrowBytes(file: string, limit: number): Uint8Array | number {
  const descriptor = openSync(file, 'r');
  try {
    const length = readSync(descriptor, shared, 0, shared.length, 0);
    if (length < shared.length) return shared.subarray(0, length);
    const { size } = fstatSync(descriptor);
    return size > limit ? size : readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The start of a file that may be very long. */
export function readHead(file: string): string {
  const descriptor = openSync(file, 'r');
  try {
    return decodeLoosely(shared.subarray(0, readSync(descriptor, shared, 0, 4096, 0)));
  } finally {
    closeSync(descriptor);
  }
}

/** Null when there is no such file. */
export function readText(root: string, path: string): string | null {
  try {
    const bytes = unlessMissing(() => readFileSync(join(root, path)));
    return bytes && decodeLoosely(bytes);
  } catch (error) {
    throw new LstackError('unreadable', `${path} cannot be read: ${whyUnreadable(error)}.`);
  }
}
