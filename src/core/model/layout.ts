import { composed, nameKey } from '../natural-order.ts';

/** Where a vault keeps what lstack reads and writes, under the names of `layout` in `lstack.yaml`. */
export interface Layout {
  /** Every note under one of these is a topic. Relative to the vault, as `home` is. */
  folders: readonly string[];
  /** Anywhere in the vault, a note with one of these tags, or one nested under it, is a topic. */
  tags: readonly string[];
  /** Whether cards are read from a note's Cards section or from all of it. */
  cards: 'section' | 'note';
  /** Stands before the name of each of our properties, so that the learner's `status` stays theirs. */
  property_prefix: string;
  /** The folder for views and new nodes. */
  home: string;
}

export const DEFAULT_LAYOUT: Readonly<Layout> = {
  folders: ['kb'],
  tags: [],
  cards: 'section',
  property_prefix: '',
  home: 'kb',
};

export function isDefaultLayout({ folders, tags, cards, property_prefix, home }: Layout): boolean {
  const isOnlyHome = folders.length === 1 && folders[0] === home && tags.length === 0;
  return isOnlyHome && home === DEFAULT_LAYOUT.home && cards === DEFAULT_LAYOUT.cards && property_prefix === '';
}

/** Whether the folder was a vault of the learner's before `init --adopt`. Its top folders are then theirs, by any name. */
export function isAdoptedVault({ tags, home, property_prefix }: Layout): boolean {
  return tags.length > 0 && (home !== DEFAULT_LAYOUT.home || property_prefix !== '');
}

/** Where the learner of a vault that `init` laid out keeps their own material. */
export const LEARNERS_OWN = ['sources', 'notes', 'problems/attempts'];

/** The folders in which a topic may be written, even if they have a name from `LEARNERS_OWN`. */
export function writableFolders(layout: Layout): string[] {
  return [...layout.folders, ...(isAdoptedVault(layout) ? LEARNERS_OWN : [])];
}

/** In any letter case. A folder is within itself. */
export function isWithinFolder(folder: string, path: string): boolean {
  return `${nameKey(path)}/`.startsWith(`${nameKey(folder)}/`);
}

/** New nodes go to `home`, so it holds topics whether or not `folders` names it. */
export function topicFolders({ folders, home }: Layout): string[] {
  return [...new Set([home, ...folders])];
}

/** A note in the default `home` goes by its name under any layout, so that adding a tag or folder costs no history. */
export function hasPathId({ path, layout }: { path: string; layout?: Layout | undefined }): boolean {
  if (layout === undefined) return false;
  return layout.home !== DEFAULT_LAYOUT.home || !(path.startsWith(`${layout.home}/`) || path === layout.home);
}

/** A note of the learner's own making, which is studied where it is. */
export function isAdopted({ path, layout }: { path: string; layout?: Layout | undefined }): boolean {
  return layout !== undefined && !isWithinFolder(layout.home, path);
}

/** The id of the note at `path`. */
export function idAt(path: string, layout: Layout | undefined): string {
  const stem = path.endsWith('.md') || path.slice(-3).toLowerCase() === '.md' ? path.slice(0, -3) : path;
  if (layout === undefined || !hasPathId({ path, layout })) return composed(lastStep(stem));
  const above = isWithinFolder(layout.home, path) ? layout.home.split('/').length : 0;
  return composed(stem.split('/').slice(above).join('/'));
}

/** The folders that hold what is under a node. With a path for an id, those are the learner's own and its twin in `home`. */
export function branchFolders(node: { id: string; path: string; layout?: Layout | undefined }): string[] {
  if (node.layout === undefined || !hasPathId(node)) return [node.path.slice(0, -'.md'.length)];
  const above = folderOf(node.id);
  const folder = nameKey(lastStep(above)) === nameKey(lastStep(node.id)) ? above : node.id;
  return [folder, `${node.layout.home}/${folder}`];
}

export function lastStep(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}
