import { ifReadable, readText } from '../read/files.ts';
import type { Store } from '../store.ts';
import { ifWritable, writeFile } from './file.ts';

export const GIT_ATTRIBUTES = '.gitattributes';

/**
 * One line that differs whenever a view does. Git merges this file as it does the views, by keeping the lines of both
 * sides. So a second line shows that the views are a mix of two builds, in any clone and without reading a view.
 */
export const VIEWS_HASH_PATH = '.lstack/views-hash';

export function gitMergesViews(store: Store): boolean {
  return ifReadable(() => readText(store, GIT_ATTRIBUTES))?.includes(VIEWS_HASH_PATH) === true;
}

export function areViewsMerged(store: Store): boolean {
  return savedHash(store)?.includes('\n') === true;
}

/** The file is kept only in a vault that tells git how to merge it, as it would be one more conflict in any other. */
export function saveViewsHash(store: Store, hashViews: () => string): void {
  const hash = gitMergesViews(store) ? hashViews() : null;
  if (hash !== savedHash(store)) ifWritable(() => writeFile(store, VIEWS_HASH_PATH, hash && `${hash}\n`));
}

function savedHash(store: Store): string | null {
  return ifReadable(() => readText(store, VIEWS_HASH_PATH))?.trim() ?? null;
}
