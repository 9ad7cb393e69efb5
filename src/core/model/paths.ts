import { nameKey } from '../natural-order.ts';

/** The `c.md` of `a/b/c.md`. */
export function lastStep(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The `a/b` of `a/b/c.md`. Empty at the top of the vault. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** A note's path without its `.md`, in any letter case. */
export function withoutMd(path: string): string {
  return path.endsWith('.md') || path.slice(-3).toLowerCase() === '.md' ? path.slice(0, -3) : path;
}

/** In any letter case. A folder is within itself. */
export function isWithinFolder(folder: string, path: string): boolean {
  if (path[folder.length] === '/' && path.startsWith(folder)) return true;
  return `${nameKey(path)}/`.startsWith(`${nameKey(folder)}/`);
}
