import fs from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { placeInVault } from '../vault/guard.ts';
import { attempt } from './failures.ts';
import { QUIETLY } from './files.ts';

/** Finds where the paths of one folder really lead. */
export class Links {
  readonly #root: string;
  #realRoot: string | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** As `Store.realPath`. */
  realPath(path: string): string | null {
    const top = this.#top();
    const real = followLinks(join(top, path), top);
    if (real === null) return null;
    return (real.startsWith(top + sep) ? real.slice(top.length + 1) : relative(top, real)).replaceAll(sep, '/');
  }

  /** The absolute path on which a write lands. Refuses one that would leave the vault. */
  locate(path: string): string {
    return join(this.#top(), placeInVault(this, path));
  }

  isLink(path: string): boolean {
    return attempt(() => fs.lstatSync(join(this.#root, path), QUIETLY))?.isSymbolicLink() ?? false;
  }

  /** Drops the cached real path of the root, which may be a link that is pointed elsewhere while a server runs. */
  forget(): void {
    this.#realRoot = undefined;
  }

  #top(): string {
    this.#realRoot ??= followLinks(this.#root) ?? this.#root;
    return this.#realRoot;
  }
}

/**
 * The absolute path with every link followed, as far as the path exists. Null if a link leads nowhere. `known` is a
 * folder above `file` that is already resolved, where the search can stop.
 */
export function followLinks(file: string, known?: string): string | null {
  if (file === known) return file;
  if (attempt(() => fs.lstatSync(file, QUIETLY))) return attempt(() => fs.realpathSync.native(file));
  if (dirname(file) === file) return file;
  const folder = followLinks(dirname(file), known);
  return folder && join(folder, basename(file));
}
