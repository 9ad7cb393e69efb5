import { hashOf } from '../../core/digest.ts';
import { folderOf } from '../../core/model/paths.ts';
import type { Nodes } from '../context.ts';
import { changesMade } from '../disk.ts';
import type { Listing } from './list-files.ts';
import { loadNodes, type Note, nodesOf, readNotes } from './nodes.ts';
import { isLinked, stampOf } from './stamps.ts';
import { type ScopeSettings, TopicScope } from './topic-scope.ts';
import { type Changes, WatchedFolders } from './watched-folders.ts';

/** What `loadNodes` gives, from memory. Only the files that changed are read again, and only when asked for. */
export class CachedNodes {
  readonly #root: string;
  readonly #folders: WatchedFolders;
  /** Of every listed file, taken before it was read. */
  #stamps = new Map<string, string>();
  readonly #notes = new Map<string, Note>();
  readonly #linked = new Set<string>();
  #listing: Listing = { files: [], closed: [] };
  #nodes: Nodes | null = null;
  #scopeKey = '';
  #basis = '';
  #edits = 0;

  constructor(root: string) {
    this.#root = root;
    this.#folders = new WatchedFolders(root);
  }

  nodes(settings: ScopeSettings): Nodes {
    const scope = new TopicScope(this.#root, settings);
    if (!this.#catchUp(scope)) return loadNodes(this.#root, settings);
    this.#nodes ??= nodesOf(this.#root, scope, this.#listing, (paths) => {
      const unread = paths.filter((path) => !this.#notes.has(path));
      for (const [index, note] of readNotes(this.#root, scope, unread).entries())
        this.#notes.set(unread[index] ?? '', note);
      return paths.map((path) => this.#notes.get(path));
    });
    return this.#nodes;
  }

  /** Differs after any change where topics are looked for. It reads no note. */
  revision(settings: ScopeSettings): string {
    const scope = new TopicScope(this.#root, settings);
    if (this.#catchUp(scope)) return String(this.#edits);
    const stamps = scope.list().files.map((path) => `${path} ${stampOf(`${this.#root}/${path}`)}`);
    return hashOf(stamps.join('\n'));
  }

  /** From now on every call reads the disk. */
  close(): void {
    this.#folders.close();
  }

  /** Forgets what has changed. False when nothing can be kept. */
  #catchUp(scope: TopicScope): boolean {
    if (scope.key !== this.#scopeKey) {
      this.#scopeKey = scope.key;
      this.#notes.clear();
      this.#nodes = null;
    }
    const changes = this.#folders.takeChanges();
    for (const path of this.#linked) {
      if (stampOf(`${this.#root}/${path}`) !== this.#stamps.get(path)) changes.folders.add(folderOf(path));
    }
    // After a write by this process every file is looked at, as even a stamp of a folder may be too coarse.
    const basis = JSON.stringify([scope.key, changesMade()]);
    const doubtAll = basis !== this.#basis;
    if (this.#folders.working && (doubtAll || changes.folders.size > 0)) {
      this.#basis = '';
      this.#compare(this.#list(scope, changes), changes, doubtAll);
      this.#basis = basis;
    }
    if (!this.#folders.working) {
      this.#notes.clear();
      this.#nodes = null;
    }
    return this.#folders.working;
  }

  /** A new folder is listed again once it is watched, or a file that came in between would be missed. */
  #list(scope: TopicScope, changes: Changes): Listing {
    for (;;) {
      const folders = new Set(scope.tops);
      const listing = scope.list((path) => folders.add(path));
      const added = this.#folders.watch(folders);
      if (added.length === 0 || !this.#folders.working) return listing;
      for (const folder of added) changes.folders.add(folder);
    }
  }

  #compare(listing: Listing, changes: Changes, doubtAll: boolean): void {
    const stamps = new Map<string, string>();
    const outdated: string[] = [];
    for (const path of listing.files) {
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
