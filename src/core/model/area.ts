import { LstackError } from '../errors.ts';
import { composed, nameKey } from '../natural-order.ts';
import { folderOf, isWithinFolder, lastStep, withoutMd } from './paths.ts';

/** What an area needs to know of a node. */
interface Note {
  id: string;
  path: string;
  area: Area;
}

/** A `parent` of null is the top of the tree, and undefined is the same folder. */
interface Destination {
  id: string;
  parent: Note | null | undefined;
}

/** A part of a vault whose notes follow one set of conventions. `Layout.areaOf` says which area a path lies in. */
export interface Area extends Placing, Expectations {
  /** No two notes may have one file name, even in different folders. */
  namesAreUnique: boolean;
  /** The frontmatter repeats the id, which gives away a rename in an editor. */
  hasIdProperty: boolean;
  /** A folder is a branch only if a note of its name stands beside it. */
  needsParentNotes: boolean;
  idAt(path: string): string;
  /** Where the note at `path` stood while it had another id. */
  formerPath(id: string, path: string): string;
  /** The words of a note's path that tell it from other notes, for a search. */
  shortPath(note: Note): string;
  /** The folders that hold the notes under this one. */
  branchFolders(note: Note): string[];
  /** There is no file at `path`. If one of these folders exists, the path is that of the folder's node. */
  foldersStoodFor(path: string): string[];
  /** Where each file of the vault is after the note has moved. Most stay where they are. */
  placesAfterMove(note: Note, to: Destination, files: readonly string[]): (path: string) => string;
}

/** How a note finds its place in the tree. */
interface Placing {
  /** When a folder's own note is missing or unreadable, the nearest note above stands in, so that no child is lost. */
  parentOf<Found extends Note>(note: Note, tree: { get(id: string): Found | undefined }): Found | undefined;
  /** What siblings are sorted by. `parentFolder` is the parent's path with a slash for its `.md`. */
  sortName(note: Note, parentFolder: string): string;
}

/** What may be expected of a note, which depends on whether it was written for lstack. */
interface Expectations {
  /** The first heading is the title. Otherwise the file's name is. */
  hasTitleHeading: boolean;
  needsSummary: boolean;
  /** In Obsidian it is usual to link to a note that is yet to be written. */
  allowsDanglingLinks: boolean;
  /** Its cards can be met before the topic is studied, whatever its `kind`. */
  holdsDecks: boolean;
}

const WRITTEN_FOR_LSTACK: Expectations = {
  hasTitleHeading: true,
  needsSummary: true,
  allowsDanglingLinks: false,
  holdsDecks: false,
};

const ADOPTED: Expectations = {
  hasTitleHeading: false,
  needsSummary: false,
  allowsDanglingLinks: true,
  holdsDecks: true,
};

const PLACED_BY_FILE: Placing = {
  parentOf({ path }, tree) {
    for (let folder = folderOf(path); folder.includes('/'); folder = folderOf(folder)) {
      const owner = tree.get(lastStep(folder));
      const stem = owner && withoutMd(owner.path);
      if (stem === folder || nameKey(stem ?? '') === nameKey(folder)) return owner;
    }
    return undefined;
  },
  // By path, not by id, so that the notes of a folder with no note of its own stay together.
  sortName: ({ path }, parentFolder) =>
    withoutMd(path.startsWith(parentFolder) ? path.slice(parentFolder.length) : path),
};

export const PLACED_BY_ID: Placing = {
  parentOf({ id }, tree) {
    for (let folder = folderOf(id); folder !== ''; folder = folderOf(folder)) {
      const [owner] = folderNoteIds(folder).flatMap((noteId) => tree.get(noteId) ?? []);
      // A note `X/X.md` stands for its folder, so its own parent is a folder further up.
      if (owner && owner.id !== id) return owner;
    }
    return undefined;
  },
  sortName: ({ id }) => id,
};

/** The ids that a folder's own note may have: beside the folder, or else inside it. */
export function folderNoteIds(folder: string): string[] {
  return [folder, `${folder}/${lastStep(folder)}`];
}

/** `kb/`, where a note goes by its file's name: `kb/graphs/dijkstra.md` is `dijkstra`. */
export function namedArea(home: string): Area {
  return {
    ...PLACED_BY_FILE,
    ...WRITTEN_FOR_LSTACK,
    namesAreUnique: true,
    hasIdProperty: true,
    needsParentNotes: true,
    idAt: (path) => composed(lastStep(withoutMd(path))),
    formerPath: (id, path) => `${folderOf(path)}/${id}.md`,
    shortPath: ({ path }) => withoutMd(path.slice(home.length + 1)),
    branchFolders: ({ path }) => [withoutMd(path)],
    foldersStoodFor: (path) => [withoutMd(path.slice(home.length + 1))],
    placesAfterMove(note, { id, parent }, files) {
      const folder = parent === undefined ? folderOf(note.path) : parent === null ? home : childFolder(parent, files);
      const from = withoutMd(note.path);
      const to = `${folder}/${id === note.id ? lastStep(from) : id}`;
      return (path) => (path === note.path ? `${to}.md` : withFolderMoved(path, from, to));
    },
  };
}

/** Any other home, where a note goes by its path below the home: `lstack/Bio/Cells.md` is `Bio/Cells`. */
export function homeArea(home: string, progressFolder: string): Area {
  const depth = home.split('/').length;
  const idAt = (path: string): string => composed(withoutMd(path).split('/').slice(depth).join('/'));
  return {
    ...pathIds(home, progressFolder),
    ...WRITTEN_FOR_LSTACK,
    idAt,
    formerPath: (id) => `${home}/${id}.md`,
    foldersStoodFor: (path) => [idAt(path), withoutMd(path)],
  };
}

/** The learner's own notes outside the home, which are studied where they are: `Bio/Cells.md` is `Bio/Cells`. */
export function adoptedArea(home: string, progressFolder: string): Area {
  return {
    ...pathIds(home, progressFolder),
    ...ADOPTED,
    idAt: (path) => composed(withoutMd(path)),
    formerPath: (id) => `${id}.md`,
    foldersStoodFor: () => [],
  };
}

/** Where ids are paths, a branch has two folders: the learner's `Bio/`, and its twin `lstack/Bio/` in the home. */
function pathIds(
  home: string,
  progressFolder: string,
): Omit<Area, keyof Expectations | 'idAt' | 'formerPath' | 'foldersStoodFor'> {
  return {
    ...PLACED_BY_ID,
    namesAreUnique: false,
    hasIdProperty: false,
    needsParentNotes: false,
    shortPath: ({ id }) => id,
    branchFolders: ({ id }) => [branchOf(id), `${home}/${branchOf(id)}`],
    placesAfterMove(note, { id, parent }) {
      if (parent?.area.namesAreUnique) {
        const way = 'Move it there in your editor, then run `lstack lint --fix`';
        throw new LstackError('refused', `${note.id} lies outside ${home}/. ${way}.`);
      }
      const from = branchOf(note.id);
      const above = parent === undefined ? folderOf(from) : parent === null ? '' : branchOf(parent.id);
      const name = lastStep(id);
      const to = above === '' ? name : `${above}/${name}`;
      return (path) => {
        // The learner's notes stay among the learner's folders, and those in the home stay in the home.
        const side = isWithinFolder(home, path) ? `${home}/` : '';
        if (path === note.path) return from === note.id ? `${side}${to}.md` : `${side}${to}/${name}.md`;
        return isWithinFolder(progressFolder, path) ? path : withFolderMoved(path, side + from, side + to);
      };
    },
  };
}

/** The folder that a path id stands for: `Bio` for both `Bio` and `Bio/Bio`. */
function branchOf(id: string): string {
  const above = folderOf(id);
  return nameKey(lastStep(above)) === nameKey(lastStep(id)) ? above : id;
}

/** The folder of a note's children, spelt as on disk if it is there. */
function childFolder(parent: Note, files: readonly string[]): string {
  const stem = withoutMd(parent.path);
  const start = `${nameKey(stem)}/`;
  const inside = files.find((path) => nameKey(path).startsWith(start));
  return inside?.split('/', stem.split('/').length).join('/') ?? stem;
}

function withFolderMoved(path: string, from: string, to: string): string {
  return isWithinFolder(from, path) ? [to, ...path.split('/').slice(from.split('/').length)].join('/') : path;
}
