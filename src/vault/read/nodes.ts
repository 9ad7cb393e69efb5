import { LstackError } from '../../core/errors.ts';
import { isNamedAsCopy } from '../../core/model/conflict-copies.ts';
import { isGenerated } from '../../core/model/file-names.ts';
import type { Layout } from '../../core/model/layout.ts';
import type { Node, UnreadableNode } from '../../core/model/node.ts';
import { Tree } from '../../core/model/tree.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import type { Nodes } from '../context.ts';
import type { Store } from '../store.ts';
import { exists, ifReadable, readHead } from './files.ts';
import type { Listing } from './list-files.ts';
import { nodeText, unreadableNode } from './node-file.ts';
import { unnamedCopies } from './note-copies.ts';
import { type ScopeSettings, TopicScope } from './topic-scope.ts';

const MAX_NODES = 200_000;
export const NOTE = /(?<!\.excalidraw)\.md$/i;

/** What a Markdown file turns out to be. Undefined if it is no topic. */
export type Note = Node | UnreadableNode | 'copy' | undefined;

export function loadNodes(store: Store, settings: ScopeSettings): Nodes {
  const scope = new TopicScope(store, settings);
  return nodesOf(store, scope, scope.list(), (paths) => readNotes(store, scope, paths));
}

export function readNotes(store: Store, scope: TopicScope, paths: readonly string[]): Note[] {
  const { layout } = scope;
  // All reading comes before any parsing: taking turns makes both slower.
  const texts = paths.map((path) => {
    const text = nodeText(store, path, layout);
    return scope.isTopic(path, typeof text === 'string' ? text : headOf(store, path)) ? text : undefined;
  });
  return paths.map((path, index) => {
    const text = texts[index];
    if (text === undefined) return undefined;
    if (isNamedAsCopy(path)) return 'copy';
    if (typeof text !== 'string') return text;
    return isCopyOfView(path, text, layout) ? 'copy' : readNode(path, text, layout);
  });
}

/** `notesAt` gives a note for each path, in their order. */
export function nodesOf(
  store: Store,
  scope: TopicScope,
  { files, closed }: Listing,
  notesAt: (paths: string[]) => Note[],
): Nodes {
  const { layout } = scope;
  const views = layout.viewPaths.filter((path) => isGenerated(headOf(store, path)));
  const paths = files.filter((path) => NOTE.test(path) && !views.includes(path));
  refuseTooMany(paths.length);
  const notes = notesAt(paths);

  const nodes: Node[] = [];
  const conflictCopies: string[] = [];
  const unreadable: UnreadableNode[] = closed
    .filter(({ path }) => scope.isInTopicFolder(path))
    .map(({ path, why }) => unreadableNode(path, layout, 'frontmatter', `the folder cannot be read: ${why}`));
  paths.forEach((path, index) => {
    const note = notes[index];
    if (note === undefined) return;
    if (note === 'copy') conflictCopies.push(path);
    else if (!isReadable(note)) unreadable.push(note);
    else if (!('excalidraw-plugin' in note.properties)) nodes.push(note);
  });

  const copies = unnamedCopies(store, nodes);
  return {
    tree: new Tree(copies.size === 0 ? nodes : nodes.filter((node) => !copies.has(node)), unreadable),
    listedFiles: files,
    conflictCopies: [...conflictCopies, ...[...copies].map(({ path }) => path)],
    ownFilesAtGeneratedNames: layout.viewPaths.filter((path) => !views.includes(path) && exists(store, path)),
  };
}

/** Empty if the file cannot be read. */
function headOf(store: Store, path: string): string {
  return ifReadable(() => readHead(store, path)) ?? '';
}

/** Views change daily on every device, so they are what sync tools copy most: `kb/today 2.md`. */
function isCopyOfView(path: string, text: string, layout: Layout): boolean {
  return (
    text.startsWith('<') && isGenerated(text) && layout.viewPaths.some((view) => path.startsWith(view.slice(0, -3)))
  );
}

function refuseTooMany(count: number): void {
  if (count <= MAX_NODES) return;
  const problem = `There are ${count} notes to read, and a vault can have at most ${MAX_NODES}`;
  throw new LstackError('too_large', `${problem}. Split it, or leave folders out with \`ignore\` in lstack.yaml.`);
}
