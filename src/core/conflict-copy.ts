/** Syncthing; Obsidian Sync, Dropbox and Nextcloud; Dropbox again. */
const NAMED_AS_COPY =
  /\.sync-conflict-\d{8}-\d{6}|conflicted copy[^/()]{0,200}\)[^/]{0,20}$|\((?:case|unicode encoding) conflict[^/()]{0,20}\)/i;

export function isNamedAsCopy(path: string): boolean {
  return NAMED_AS_COPY.test(path);
}
