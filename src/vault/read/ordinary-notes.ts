import { LstackError } from '../../core/errors.ts';
import { isNamedAsCopy } from '../../core/model/conflict-copies.ts';
import { isGenerated } from '../../core/model/file-names.ts';
import type { Node, UnreadableNode } from '../../core/model/node.ts';
import { lastStep, withoutMd } from '../../core/model/paths.ts';
import { ambiguous, linkedName } from '../../core/model/tree.ts';
import { nameKey, sortNaturally } from '../../core/natural-order.ts';
import { nearest } from '../../core/suggest.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import { isPlainPath } from '../guard.ts';
import { realPathIn } from '../store.ts';
import { nodeText, readNodeFile } from './node-file.ts';
import { NOTE } from './nodes.ts';
import { type Vault, withTree } from './open.ts';

/** Written for an agent, and no material to study. */
const INSTRUCTIONS = /^(?:agents|claude|gemini|mission)\.md$/i;

/** Each ordinary note that may have the words, read only when asked for. Those with them in their path come first. */
export function ordinaryNotesWith(vault: Vault, mayMatch: (text: string) => boolean): Iterable<Node> {
  const paths = ordinaryPaths(vault);
  const named = paths.filter(mayMatch).sort((a, b) => lastStep(a).length - lastStep(b).length);
  return readEach(vault, new Set([...named, ...paths]), (path, text) => mayMatch(`${path}\n${text}`));
}

/** The ordinary notes whose path has all these words. Only the first `most` are read, the shortest paths first. */
export function ordinaryNotesNamed(vault: Vault, words: string, most: number): Node[] {
  const keys = nameKey(words).split(/\s+/);
  const paths = ordinaryPaths(vault).filter((path) => keys.every((key) => nameKey(path).includes(key)));
  return [...readEach(vault, paths.sort((a, b) => a.length - b.length).slice(0, most))];
}

/**
 * The topic that a learner means, or else the ordinary note. A name goes to a topic if one has it, so only a path is
 * sure to reach an ordinary note.
 */
export function findNote(vault: Vault, name: string): Node {
  const { tree } = vault;
  const topic = tree.get(name);
  if (topic) return topic;
  const stem = linkedName(name).replace(/^\/+/, '');
  const key = nameKey(stem);
  const paths = ordinaryPaths(vault).filter((path) => `/${nameKey(withoutMd(path))}`.endsWith(`/${key}`));
  const exact = paths.filter((path) => nameKey(withoutMd(path)) === key);
  const isPath = /[/\\]|\.md$/i.test(name.trim());
  if (isPath && exact.length > 0) return onlyOne(vault, name, exact);
  try {
    return tree.find(name);
  } catch (error) {
    if (!(error instanceof LstackError) || error.code !== 'not_found') throw error;
    if (paths.length > 0) return onlyOne(vault, name, paths);
    const mayHaveAlias = (_path: string, text: string): boolean => /^alias/im.test(text) && nameKey(text).includes(key);
    const aliased = [...readEach(vault, ordinaryPaths(vault), mayHaveAlias)]
      .filter(({ aliases }) => aliases.some((alias) => nameKey(alias) === key))
      .map(({ path }) => path);
    if (aliased.length > 0) return onlyOne(vault, name, aliased);
    throw withNearestNote(vault, name, error);
  }
}

/** As `findNote`, with a vault whose tree has the note. Nothing is written: only this one action sees it as a topic. */
export function openNote(vault: Vault, name: string): { vault: Vault; node: Node } {
  const note = findNote(vault, name);
  if (!note.isOrdinary) return { vault, node: note };
  const wider = withNotes(vault, [note]);
  return { vault: wider, node: wider.tree.get(note.id) ?? note };
}

/** The vault with those of these files in its tree that are ordinary notes. */
export function withOrdinaryNotes(vault: Vault, paths: readonly string[]): Vault {
  const wanted = new Set(paths);
  const ordinary = ordinaryPaths(vault).filter((path) => wanted.has(path));
  const notes = [...readEach(vault, ordinary)].filter((note) => rivalOf(vault, note) === undefined);
  return notes.length === 0 ? vault : withNotes(vault, notes);
}

function withNotes(vault: Vault, notes: readonly Node[]): Vault {
  const { tree } = vault;
  return withTree(vault, tree.withNodes([...tree.nodes.filter(({ isFolder }) => !isFolder), ...notes]));
}

/** Empty unless tags choose the topics, as only then is the whole vault searched. */
function ordinaryPaths({ tree, listedFiles, conflictCopies, settings: { layout } }: Vault): string[] {
  if (layout.tags.length === 0) return [];
  const topics = [...tree.nodes, ...tree.unreadable].map(({ path }) => path);
  const taken = new Set([...topics, ...conflictCopies, ...layout.viewPaths]);
  return listedFiles.filter(
    (path) =>
      NOTE.test(path) &&
      !taken.has(path) &&
      !INSTRUCTIONS.test(path) &&
      !layout.isReserved(path) &&
      !isNamedAsCopy(path),
  );
}

/** False for a generated page, a drawing, and a link that leads out of the vault. */
function isToStudy({ store }: Vault, { path, text, properties }: Node): boolean {
  return !isGenerated(text) && !('excalidraw-plugin' in properties) && isPlainPath(realPathIn(store, path) ?? '');
}

/** Leaves out what cannot be read. `mayMatch` spares parsing the rest of a large vault. */
function* readEach(
  vault: Vault,
  paths: Iterable<string>,
  mayMatch: (path: string, text: string) => boolean = () => true,
): Generator<Node> {
  const { store, settings } = vault;
  for (const path of paths) {
    const text = nodeText(store, path, settings.layout);
    if (typeof text !== 'string' || !mayMatch(path, text)) continue;
    const note = readNode(path, text, settings.layout);
    if (isReadable(note) && isToStudy(vault, note)) yield { ...note, isOrdinary: true };
  }
}

/** The topic that has the note's id, as `lstack/Cells.md` has that of `Cells.md`. */
function rivalOf({ tree }: Vault, { id }: Node): Node | UnreadableNode | undefined {
  const topic = tree.get(id);
  return topic && !topic.isFolder ? topic : tree.getUnreadable(id);
}

function onlyOne(vault: Vault, name: string, paths: readonly string[]): Node {
  // Where letter case tells two files apart, the spelling decides.
  const [path = '', ...others] = paths.includes(name) ? [name] : paths;
  if (others.length > 0) throw ambiguous(name, sortNaturally(paths, String), 'path');
  const { node } = readNodeFile(vault.store, path);
  if (!isToStudy(vault, node)) {
    const problem = `${path} is a generated page, a drawing or a link out of the vault, so it cannot be a topic`;
    throw new LstackError('refused', `${problem}. Name a note of your own.`);
  }
  const rival = rivalOf(vault, node);
  if (rival === undefined) return node;
  throw new LstackError('refused', `${path} cannot be a topic, as ${rival.path} has its id. Rename one of the two.`);
}

function withNearestNote(vault: Vault, name: string, noTopic: LstackError): LstackError {
  const paths = ordinaryPaths(vault);
  if (paths.length === 0) return noTopic;
  const ids = [...vault.tree.nodes.map(({ id }) => id), ...paths.map(withoutMd)];
  const guess = nearest(name, name.includes('/') ? ids : ids.map(lastStep));
  const advice = guess === null ? '`lstack list <words>` searches all your notes.' : `Did you mean "${guess}"?`;
  return new LstackError('not_found', `No topic or note is named ${JSON.stringify(name)}. ${advice}`);
}
