import { toUtf8 } from '../../core/bytes.ts';
import { LstackError } from '../../core/errors.ts';
import { Guard } from '../guard.ts';
import type { Step, Store } from '../store.ts';

/** How often this process has written, so that what it read earlier can be known to be out of date. */
export const writeCounts = { commits: 0, appends: 0 };

/**
 * Replaces or creates one file, whole or not at all; null deletes it. `durable` also waits until it would outlast a power
 * cut, which a file that can be generated again does not need. A view gives `layout.folders`, which may open notes/ to it.
 */
export function writeFile(
  store: Store,
  path: string,
  content: Uint8Array | string | null,
  { durable = false, folders }: { durable?: boolean; folders?: readonly string[] | undefined } = {},
): void {
  new Guard(store, [], folders).check(path);
  store.commit([overwrite(path, content)], { disposable: !durable });
}

/** A step for one of lstack's own files, whatever it holds now. Null deletes it. */
export function overwrite(path: string, content: Uint8Array | string | null): Step {
  return { path, after: typeof content === 'string' ? toUtf8(content) : content };
}

/** For a write that a read-only vault can do without. Null if it failed. */
export function ifWritable<T>(write: () => T): T | null {
  try {
    return write();
  } catch (error) {
    if (error instanceof LstackError) return null;
    throw error;
  }
}
