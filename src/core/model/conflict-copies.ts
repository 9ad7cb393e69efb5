/** Syncthing; Obsidian Sync, Dropbox and Nextcloud; Dropbox again. */
const NAMED_AS_COPY =
  /\.sync-conflict-\d{8}-\d{6}|conflicted copy[^/()]{0,200}\)[^/]{0,20}$|\((?:case|unicode encoding) conflict[^/()]{0,20}\)/i;

/** Whether the name alone shows that a sync tool made this file. */
export function isNamedAsCopy(path: string): boolean {
  return NAMED_AS_COPY.test(path);
}

/** What a sync tool may have added to a name, and a learner may have too. */
const ENDINGS = [
  // iCloud's `a 2` and `a(1)`. Obsidian's own "Make a copy" gives `a 1`, which the learner means as a new note.
  /^(?: [2-9]| \d\d| ?\(\d\d?\))$/,
  // OneDrive adds the computer's name: `a-DESKTOP-4F2K`, `a-Anna’s MacBook Air`. A plain word, as in `Verbs-Hard`, is none.
  /^-(?=.*(?:\p{Lu}{2}|Mac))\p{Lu}/u,
  // ownCloud's `a_conflict-20260309-181500`, pCloud's `a [conflicted]`, and Dropbox in other languages.
  /^(?:[_.]| ?[([].*)(?:confli[ct]|konflikt|冲突|衝突|競合)/i,
];

/** The paths that this one could be a conflict copy of, longest first. Only their content can tell if it is. */
export function possibleOriginals(path: string): string[] {
  // Rules out nearly every path at once, as each note of the vault is tried.
  const mayHaveEnding = /(?: \d\d?|[)\]])\.\w+$|-[A-Z\u00c0-\uffff]|[cC]onflict/;
  if (!mayHaveEnding.test(path)) return [];
  const [start, dot] = [path.lastIndexOf('/') + 1, path.lastIndexOf('.')];
  const originals: string[] = [];
  for (const { index } of path.slice(start, dot).matchAll(/(?<=.)[-_. ([]/g)) {
    const ending = path.slice(start + index, dot);
    if (ENDINGS.some((pattern) => pattern.test(ending)))
      originals.unshift(path.slice(0, start + index) + path.slice(dot));
  }
  return originals;
}

/**
 * Whether two files are versions of the same file, by how many pieces each has and how many they share. Either version
 * may have grown since the conflict, but a long file that repeats a very short file is not its copy.
 */
export function areVersions(shared: number, inCopy: number, inOriginal: number): boolean {
  return shared > 0 && 2 * shared >= Math.min(inCopy, inOriginal) && 4 * shared >= inCopy;
}

export const COPY_MESSAGE =
  'a sync conflict left this copy, which is not read; expected one file, so merge it and delete the copy, or rename it if it is no copy';
