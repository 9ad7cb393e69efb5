import { join } from 'node:path';

/** By its whole path, as Obsidian's vault may be a folder above or below this one. */
export function obsidianHref(root: string, path: string): string {
  return `obsidian://open?path=${encodeURIComponent(join(root, path))}`;
}
