import type { Day } from '../core/model/day.ts';
import type { Settings } from '../core/model/settings.ts';
import type { Tree } from '../core/model/tree.ts';
import type { Store } from './store.ts';

/** On which vault and when an action runs. The door finds both once. */
export interface Context {
  store: Store;
  now: Date;
  /** Set by `--today`. Otherwise the day follows from `now` and the vault's settings. */
  today?: Day;
  /** A door that runs for long gives the same object each time, so that what was read is kept until its file changes. */
  cache?: VaultCache | undefined;
  /** Actions that are given the same object open the vault once between them. */
  request?: RequestScope | undefined;
}

export interface VaultCache {
  /** The nodes from memory, where the door watches them. */
  nodes?(settings: Settings): Nodes;
}

export interface RequestScope {
  /** Saves what the vault's caches have learnt. An action calls it when it ends. */
  saveCaches?: () => void;
}

/** A context whose day is settled. */
export interface Moment extends Context {
  today: Day;
}

/** A vault's notes, as they were read. */
export interface Nodes {
  tree: Tree;
  /** All that was searched for topics, with views and attachments; nothing that the settings ignore. */
  listedFiles: string[];
  conflictCopies: string[];
  /** The learner's files where a view would go. They are read as nodes, and never overwritten. */
  ownFilesAtGeneratedNames: string[];
}
