import { LstackError } from '../../core/errors.ts';
import { folderNoteIds } from '../../core/model/area.ts';
import type { Layout } from '../../core/model/layout.ts';
import type { Node, UnreadableNode } from '../../core/model/node.ts';
import { folderNode } from '../../core/model/path-ids.ts';
import { decode, whyNotText } from '../../markdown/encoding.ts';
import { isReadable, MAX_NODE_BYTES, readNode } from '../../markdown/read-node.ts';
import type { Store } from '../store.ts';
import { exists, readListed, whyUnreadable } from './files.ts';
import { settingsOf } from './settings.ts';
import { type ScopeSettings, TopicScope } from './topic-scope.ts';

const MEGABYTE = 1024 * 1024;

/** A node with the very bytes that it was read from, which a change to it will assume. */
export function readNodeFile(store: Store, path: string): { node: Node; bytes: Uint8Array } {
  const settings = settingsOf(store);
  const { layout } = settings;
  if (!exists(store, path)) {
    const id = layout.folderArea.idAt(path);
    if (standsForFolder(store, path, layout))
      return { node: folderToWrite(store, id, settings), bytes: new Uint8Array() };
    throw new LstackError('not_found', `${path} is gone.`, {
      action: 'list',
      meaning: 'see where it is now, if you moved it',
    });
  }
  const borrowed = nodeBytes(store, path, layout);
  if (!(borrowed instanceof Uint8Array)) throw refusal(borrowed);
  const text = textOf(path, borrowed, layout);
  const node = typeof text === 'string' ? readNode(path, text, layout) : text;
  if (!isReadable(node)) throw refusal(node);
  // Copied first, as the scope may read the plugin's settings.
  const bytes = borrowed.slice();
  const isOrdinary = layout.tags.length > 0 && !new TopicScope(store, settings).isTopic(path, node.text);
  return { node: isOrdinary ? { ...node, isOrdinary } : node, bytes };
}

function standsForFolder(store: Store, path: string, layout: Layout): boolean {
  if (layout.isDefault) return false;
  return layout
    .areaOf(path)
    .foldersStoodFor(path)
    .some((folder) => store.stamp(folder)?.kind === 'folder');
}

/**
 * A folder's node, at the place where its first change makes a note. A note in `kb/` goes by its name alone, and could
 * not stand for `Life/Cells`, so with that home the note is made among the learner's own.
 */
function folderToWrite(store: Store, id: string, settings: ScopeSettings): Node {
  const { layout } = settings;
  const folder = folderNode(id, layout);
  if (!folder.area.namesAreUnique) return folder;
  const scope = new TopicScope(store, settings);
  const marked = `---\n${layout.topicProperty}: true\n---\n`;
  const path = folderNoteIds(id)
    .map((noteId) => `${noteId}.md`)
    .find((place) => !exists(store, place) && scope.wouldBeTopic(place, marked));
  if (path !== undefined) {
    const placed = { ...folder, id: layout.idAt(path), path, area: layout.areaOf(path) };
    return scope.isInTopicFolder(path) ? placed : { ...placed, isOrdinary: true };
  }
  if (layout.idAt(folder.path) === id) return folder;
  throw new LstackError('refused', `The folder ${id} has no note to hold this. Choose a topic above or below it.`);
}

export function unreadableNode(path: string, layout: Layout, rule: string, message: string): UnreadableNode {
  const id = layout.idAt(path);
  return { id, path, problems: [{ level: 'ERROR', rule, line: 1, message }] };
}

/** The first thing to mend in a file that cannot be read as a node. */
export function firstError({ path, problems }: UnreadableNode): { path: string; line: number; message: string } {
  const problem = problems.find(({ level }) => level === 'ERROR');
  return { path, line: problem?.line ?? 1, message: problem?.message ?? 'the file cannot be read' };
}

/** Throws only `NotLoaded`: one bad file must not stop the rest of the vault. */
export function nodeText(store: Store, path: string, layout: Layout): string | UnreadableNode {
  const bytes = nodeBytes(store, path, layout);
  return bytes instanceof Uint8Array ? textOf(path, bytes, layout) : bytes;
}

function textOf(path: string, bytes: Uint8Array, layout: Layout): string | UnreadableNode {
  return decode(bytes) ?? unreadableNode(path, layout, 'encoding', whyNotText(bytes));
}

/** The store's next read may overwrite these bytes. */
function nodeBytes(store: Store, path: string, layout: Layout): Uint8Array | UnreadableNode {
  try {
    const bytes = readListed(store, path, MAX_NODE_BYTES + 1);
    if (bytes.length <= MAX_NODE_BYTES) return bytes;
    const { size = bytes.length } = store.stamp(path) ?? {};
    const [found, limit] = [Math.ceil(size / MEGABYTE), Math.round(MAX_NODE_BYTES / MEGABYTE)];
    return unreadableNode(
      path,
      layout,
      'limit',
      `the file is ${found} MB; expected at most ${limit} MB, so split it up`,
    );
  } catch (error) {
    return unreadableNode(path, layout, 'frontmatter', `the file cannot be read: ${whyUnreadable(error)}`);
  }
}

function refusal(node: UnreadableNode): LstackError {
  const { path, line, message } = firstError(node);
  return new LstackError('unreadable', `${path}:${line}: ${message}. Correct the file, then try again.`);
}
