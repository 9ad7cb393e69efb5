import fs from 'node:fs';
import { extname, join, relative, sep } from 'node:path';
import { attempt } from '../disk.ts';
import { EVIDENCE_FOLDER, isPlainPath } from '../guard.ts';

/** What a note can embed. No kind of text is here: notes, banks and logs hold keys. */
const MEDIA_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.avif', 'image/avif'],
  ['.bmp', 'image/bmp'],
  ['.svg', 'image/svg+xml'],
  ['.pdf', 'application/pdf'],
  ['.mp3', 'audio/mpeg'],
  ['.m4a', 'audio/mp4'],
  ['.wav', 'audio/wav'],
  ['.ogg', 'audio/ogg'],
  ['.oga', 'audio/ogg'],
  ['.opus', 'audio/ogg'],
  ['.aac', 'audio/aac'],
  ['.flac', 'audio/flac'],
  ['.mp4', 'video/mp4'],
  ['.m4v', 'video/mp4'],
  ['.webm', 'video/webm'],
  ['.ogv', 'video/ogg'],
  ['.mov', 'video/quicktime'],
]);

export interface AssetFile {
  /** Absolute, with every link followed. */
  file: string;
  type: string;
}

/** Null unless both the path and the place that it really leads to may be shown, so a link opens nothing new. */
export function assetFile(root: string, path: string): AssetFile | null {
  const type = shownAs(path);
  if (type === null) return null;
  let found: AssetFile | null = null;
  attempt(() => {
    const file = fs.realpathSync.native(join(root, path));
    const real = relative(fs.realpathSync.native(root), file).split(sep).join('/');
    fs.accessSync(file, fs.constants.R_OK);
    if (shownAs(real) === type && fs.statSync(file).isFile()) found = { file, type };
  });
  return found;
}

function shownAs(path: string): string | null {
  const lower = path.toLowerCase();
  const isClosed = /(?:^|[/\\])(?:\.|node_modules[/\\])/.test(lower) || lower.startsWith(`${EVIDENCE_FOLDER}/`);
  return isPlainPath(path) && !isClosed ? (MEDIA_TYPES.get(extname(lower)) ?? null) : null;
}
