import { basename, dirname, joinPath } from '../../../core/model/paths.ts';
import { nameKey } from '../../../core/natural-order.ts';
import { stemOf } from '../../source-files.ts';

export interface TitledNote {
  file: string;
  /** The words of its title heading, if it has one. */
  heading: string | null;
}

const FOLDER_NOTES = ['index', '_index', 'readme'];

/** A unique name for each file: its base name, with as many of its folders as it takes to be unique. */
export function namesOf(files: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set<string>();
  const claim = (file: string, name: string): void => {
    if (names.has(file) || taken.has(nameKey(name))) return;
    names.set(file, name);
    taken.add(nameKey(name));
  };
  const byDepth = files.toSorted((a, b) => a.split('/').length - b.split('/').length);
  for (const file of byDepth) claim(file, linkable(stemOf(file)));
  for (const file of byDepth) {
    const steps = [...file.split('/').slice(0, -1), stemOf(file)];
    for (let count = 2; !names.has(file); count++) {
      const name = linkable(steps.slice(-count).join(' '));
      claim(file, count > steps.length ? `${name} ${count}` : name);
    }
  }
  return names;
}

/**
 * The titles from the top down to each note. A folder note stands for its folder; the top folder's has an empty path.
 */
export function pathsOf(notes: readonly TitledNote[], top: string): Map<string, string[]> {
  const byStem = new Map(notes.map((note) => [nameKey(bare(note.file)), note]));
  const folderNoteOf = (folder: string): TitledNote | undefined => {
    const inside = [folder === '.' ? top : basename(folder), ...FOLDER_NOTES];
    const [own = '', ...general] = inside.map((name) => joinPath(folder, name));
    return [own, folder, ...general].map((stem) => byStem.get(nameKey(stem))).find((note) => note !== undefined);
  };
  const paths = new Map<string, string[]>();
  const taken = new Set<string>();
  // Two topics with one path would become one node.
  const below = (parent: readonly string[], heading: string | null, name: string): string[] => {
    for (let turn = heading === null ? 1 : 0; ; turn++) {
      const path = [...parent, [heading, name][turn] ?? `${name} ${turn}`];
      const key = nameKey(path.join('\n'));
      if (taken.has(key)) continue;
      taken.add(key);
      return path;
    }
  };
  const folders = new Map<string, string[]>();
  const folderPath = (folder: string): string[] => {
    const known = folders.get(folder);
    if (known) return known;
    const parent = folder === '.' ? null : folderPath(dirname(folder));
    const found = folderNoteOf(folder);
    const note = found && !paths.has(found.file) ? found : undefined;
    const path = parent === null ? [] : below(parent, note?.heading ?? null, basename(folder));
    folders.set(folder, path);
    if (note) paths.set(note.file, path);
    return path;
  };
  for (const { file } of notes) folderPath(dirname(file));
  for (const { file, heading } of notes) {
    if (!paths.has(file)) paths.set(file, below(folderPath(dirname(file)), heading, stemOf(file)));
  }
  return paths;
}

function bare(file: string): string {
  return joinPath(dirname(file), stemOf(file));
}

function linkable(name: string): string {
  return name.replace(/[#|^[\]]/g, '-');
}
