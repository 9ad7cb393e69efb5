import picomatch from 'picomatch';
import { type Entry, realPathIn, type Store } from '../store.ts';
import { whyUnreadable } from './files.ts';

export interface Listing {
  /** From the top of the vault. A link to nothing counts as a file. */
  files: string[];
  /** Folders that cannot be looked into. */
  closed: { path: string; why: string }[];
}

/** Every file under `folder` but dot files and the ignored ones. Each link's target is listed once, so a loop ends. */
export function listFiles(
  store: Store,
  folder: string,
  isIgnored?: (path: string) => boolean,
  onFolder?: (path: string) => void,
): Listing {
  const listing: Listing = { files: [], closed: [] };
  const starts = [folder];
  const follow = (path: string): void => {
    const kind = store.stamp(path)?.kind ?? 'file';
    if (kind === 'file') listing.files.push(path);
    if (kind === 'folder' && !starts.some((start) => overlap(store, start, path))) starts.push(path);
  };
  const onClosed = (path: string, why: string): void => void listing.closed.push({ path, why });
  for (const start of starts) {
    onFolder?.(start);
    for (const { path, kind } of entriesUnder(store, start, { isIgnored, onClosed })) {
      if (kind === 'file') listing.files.push(path);
      else if (kind === 'folder') onFolder?.(path);
      else if (kind === 'link') follow(path);
    }
  }
  return listing;
}

/** Whether one of the folders really lies in the other. */
function overlap(store: Store, first: string, second: string): boolean {
  const [a = '', b = ''] = [first, second].map((path) => `${realPathIn(store, path) ?? path}/`.replace(/^\/$/, ''));
  // `../` holds `kb/` and `../other/`, but not `../../`.
  const holds = (outer: string, inner: string): boolean =>
    /^(?:\.\.\/)*$/.test(outer) ? !inner.startsWith(`${outer}../`) : inner.startsWith(outer);
  return holds(a, b) || holds(b, a);
}

/** Tells whether a path matches one of the globs. */
export function matcherOf(globs: readonly string[]): ((path: string) => boolean) | undefined {
  return globs.length === 0 ? undefined : picomatch([...globs]);
}

interface Walk {
  /** What to leave out, with all that is under it. */
  isIgnored?: (path: string) => boolean;
  onClosed?: (folder: string, why: string) => void;
}

/** The one walk of a folder: all that is under it but dot files and `node_modules`. Links are not followed. */
export function* entriesUnder(
  store: Store,
  folder: string,
  { isIgnored, onClosed }: Walk = {},
): Generator<{ path: string; kind: Entry['kind'] }> {
  const folders = [folder];
  for (const parent of folders) {
    let entries: Entry[] = [];
    try {
      entries = store.list(parent);
    } catch (error) {
      const why = whyUnreadable(error);
      onClosed?.(parent, why);
    }
    for (const { name, kind } of entries) {
      const path = parent === '' ? name : `${parent}/${name}`;
      if (name[0] === '.' || name === 'node_modules' || isIgnored?.(path)) continue;
      if (kind === 'folder') folders.push(path);
      yield { path, kind };
    }
  }
}
