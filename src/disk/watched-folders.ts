import fs from 'node:fs';
import { posix } from 'node:path';
import type { Changes, Watcher } from '../vault/store.ts';
import { attempt, systemCode } from './failures.ts';
import { QUIETLY, versionOf } from './files.ts';

/** Errors of a folder that is missing or closed. Such a folder needs no watcher: its stamp changes when it opens. */
const NOTHING_TO_WATCH = ['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'];

interface Watched {
  watcher: fs.FSWatcher | null;
  stamp: string;
  /** A watcher stays with its folder when that is moved or deleted, so it may no longer be at this path. */
  mayHaveMoved: boolean;
}

/** Watches folders, not files: editors save by renaming a new file over the old, and a system allows few watchers. */
export class WatchedFolders implements Watcher {
  /** False once closed, or once the system has refused a watcher, as it does at its limit. */
  working = true;

  readonly #root: string;
  readonly #watched = new Map<string, Watched>();
  #changes: Changes = { folders: new Set(), files: new Set() };

  constructor(root: string) {
    this.#root = root;
  }

  watch(folders: ReadonlySet<string>): string[] {
    for (const [folder, { watcher }] of this.#watched) {
      if (folders.has(folder)) continue;
      watcher?.close();
      this.#watched.delete(folder);
    }
    const added = [...folders].filter((folder) => !this.#watched.has(folder));
    for (const folder of added) this.#begin(folder);
    return added;
  }

  /**
   * Compares each folder's stamp too: events arrive late, but an added, removed or renamed file changes the stamp at
   * once.
   */
  takeChanges(): Changes {
    const changes = this.#changes;
    this.#changes = { folders: new Set(), files: new Set() };
    for (const [folder, watched] of this.#watched) {
      const stamp = stampOf(`${this.#root}/${folder}`);
      if (stamp === watched.stamp && !watched.mayHaveMoved) continue;
      changes.folders.add(folder);
      const needsNewWatcher =
        watched.mayHaveMoved || watched.watcher === null || inodeIn(stamp) !== inodeIn(watched.stamp);
      watched.stamp = stamp;
      if (needsNewWatcher) this.#begin(folder);
    }
    return changes;
  }

  hears(path: string): boolean {
    const stats = attempt(() => fs.lstatSync(`${this.#root}/${path}`, QUIETLY));
    return !stats || (!stats.isSymbolicLink() && stats.nlink <= 1);
  }

  close(): void {
    this.working = false;
    this.watch(new Set());
  }

  #begin(folder: string): void {
    if (!this.working) return;
    const place = `${this.#root}/${folder}`;
    const before = this.#watched.get(folder)?.watcher;
    const watched: Watched = { watcher: null, stamp: stampOf(place), mayHaveMoved: false };
    this.#watched.set(folder, watched);
    const hear = (name: string | null): void => {
      this.#changes.folders.add(folder);
      if (name !== null) this.#changes.files.add(posix.join(folder, name));
      // Linux reports the end of a folder under the folder's own name.
      if (name === null || name === posix.basename(folder)) watched.mayHaveMoved = true;
    };
    try {
      // Close the old watcher first, or a renamed folder would go on reporting under its former name.
      before?.close();
      watched.watcher = fs.watch(place, { persistent: false }, (_, name) => hear(name));
      // Windows reports a deleted folder as an error.
      watched.watcher.on('error', () => hear(null));
    } catch (error) {
      if (!NOTHING_TO_WATCH.includes(systemCode(error) ?? '')) this.close();
    }
  }
}

function stampOf(folder: string): string {
  const stats = attempt(() => fs.statSync(folder, QUIETLY));
  return stats ? versionOf(stats) : '';
}

function inodeIn(stamp: string): string {
  return stamp.slice(0, stamp.indexOf(' '));
}
