import { entriesUnder } from '../read/list-files.ts';
import { realPathIn, type Store } from '../store.ts';

export const LIB_FOLDER = '.lstack/lib';
export const TUTOR_PATH = '.lstack/tutor.md';

/** Contents by path, with forward slashes. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** What a copy of lstack hands to a vault. */
export interface InstallFiles {
  /** All of `.lstack/`. The entry comes after the chunks that it names. */
  program: Files;
  /** Each skill's files, by the skill's name. Their paths count from the skill's folder. */
  skills: ReadonlyMap<string, Files>;
  example: Files;
  templates: { mission: string; tutor: string };
}

/** What `init` and `upgrade` need from outside the vault. Only a door on a disk has it. */
export interface Installation {
  files(): InstallFiles;
  /** Whether the running program is this vault's own copy. */
  runsFrom(store: Store): boolean;
  /** The full path of a vault that this folder lies in. */
  vaultAbove(store: Store): string | null;
}

/** A link to nothing counts as taken. */
export function isTaken(store: Store, path: string): boolean {
  return store.stamp(path) !== null || realPathIn(store, path) === null;
}

/** Whether the path, or a folder on the way to it, is a link. */
export function isLinked(store: Store, path: string): boolean {
  const names = path.split('/');
  return (
    realPathIn(store, path) === null || names.some((_, at) => store.stamp(names.slice(0, at + 1).join('/'))?.isLink)
  );
}

/** By path inside `folder`. Dot files, which a file manager may have left, do not count. */
export function installedFiles(store: Store, folder: string): Files {
  const files = new Map<string, Uint8Array>();
  for (const { path, kind } of entriesUnder(store, folder)) {
    const bytes = kind === 'folder' ? null : store.read(path);
    if (bytes) files.set(path.slice(folder.length + 1), bytes);
  }
  return files;
}
