import { hashOf } from '../../core/digest.ts';
import { journalsRun } from '../write/journal.ts';
import type { Listing } from './list-files.ts';
import { listKb, loadNodes, type Nodes, type Note, nodesOf, readNotes } from './nodes.ts';
import { isLinked, stampOf } from './stamps.ts';
import { type Changes, WatchedFolders } from './watched-folders.ts';

/** What `loadNodes` gives, from memory. Only the files that changed are read again, and only when asked for. */
export class CachedNodes {
  readonly #root: string;
  readonly #folders: WatchedFolders;
  /** Of every file in `kb/`, taken before it was read. */
  #stamps = new Map<string, string>();
  readonly #notes = new Map<string, Note | undefined>();
  readonly #linked = new Set<string>();
  #listing: Listing = { files: [], closed: [] };
  #nodes: Nodes | null = null;
  #basis = '';
  #edits = 0;

  constructor(root: string) {
    this.#root = root;
    this.#folders = new WatchedFolders(root);
  }

  nodes(ignore: readonly string[]): Nodes {
    if (!this.#catchUp(ignore)) return loadNodes(this.#root, ignore);
    this.#nodes ??= nodesOf(this.#root, this.#listing, (paths) => {
      const unread = paths.filter((path) => !this.#notes.has(path));
      for (const [index, note] of readNotes(this.#root, unread).entries()) this.#notes.set(unread[index] ?? '', note);
      return paths.map((path) => this.#notes.get(path));
    });
    return this.#nodes;
  }

  /** Differs after any change in `kb/`. It reads no note. */
  revision(ignore: readonly string[]): string {
    if (this.#catchUp(ignore)) return String(this.#edits);
    const stamps = listKb(this.#root, ignore).files.map((file) => `${file} ${stampOf(`${this.#root}/kb/${file}`)}`);
    return hashOf(stamps.join('\n'));
  }

  /** From now on every call reads the disk. */
  close(): void {
    this.#folders.close();
  }

  /** Forgets what has changed. False when nothing can be kept. */
  #catchUp(ignore: readonly string[]): boolean {
    const changes = this.#folders.takeChanges();
    for (const path of this.#linked) {
      if (stampOf(`${this.#root}/${path}`) !== this.#stamps.get(path)) changes.folders.add(folderOf(path));
    }
    // After a write by this process every file is looked at, as even a stamp of a folder may be too coarse.
    const basis = JSON.stringify([ignore, journalsRun()]);
    const doubtAll = basis !== this.#basis;
    if (this.#folders.working && (doubtAll || changes.folders.size > 0)) {
      this.#basis = '';
      this.#compare(this.#list(ignore, changes), changes, doubtAll);
      this.#basis = basis;
    }
    if (!this.#folders.working) {
      this.#notes.clear();
      this.#nodes = null;
    }
    return this.#folders.working;
  }

  /** A new folder is listed again once it is watched, or a file that came in between would be missed. */
  #list(ignore: readonly string[], changes: Changes): Listing {
    for (;;) {
      const folders = new Set(['kb']);
      const listing = listKb(this.#root, ignore, (path) => folders.add(path === '' ? 'kb' : `kb/${path}`));
      const added = this.#folders.watch(folders);
      if (added.length === 0 || !this.#folders.working) return listing;
      for (const folder of added) changes.folders.add(folder);
    }
  }

  #compare(listing: Listing, changes: Changes, doubtAll: boolean): void {
    const stamps = new Map<string, string>();
    const outdated: string[] = [];
    for (const file of listing.files) {
      const path = `kb/${file}`;
      const known = this.#stamps.get(path);
      const isDoubted = known === undefined || doubtAll || changes.folders.has(folderOf(path));
      const stamp = isDoubted ? stampOf(`${this.#root}/${path}`) : known;
      stamps.set(path, stamp);
      if (stamp !== known || changes.files.has(path)) outdated.push(path);
    }
    for (const path of this.#stamps.keys()) if (!stamps.has(path)) outdated.push(path);
    for (const path of outdated) {
      this.#notes.delete(path);
      if (isLinked(`${this.#root}/${path}`) && stamps.has(path)) this.#linked.add(path);
      else this.#linked.delete(path);
    }
    if (outdated.length > 0 || JSON.stringify(listing.closed) !== JSON.stringify(this.#listing.closed)) {
      this.#nodes = null;
      this.#edits += 1;
    }
    this.#stamps = stamps;
    this.#listing = listing;
  }
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/'));
}
