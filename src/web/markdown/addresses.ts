import { join } from 'node:path';

export function nodeUrl(id: string): string {
  return `/node/${encodeURIComponent(id)}`;
}

export function fileUrl(path: string): string {
  return `/file/${path.split('/').map(encodeURIComponent).join('/')}`;
}

/** By its whole path, as Obsidian's vault may be a folder above or below this one. */
export function obsidianUrl(root: string, path: string): string {
  return `obsidian://open?path=${encodeURIComponent(join(root, path))}`;
}
