import type { Move } from '../../changes/move/move.ts';
import { movedFile, movedNode, type Piece } from '../../changes/move/move.ts';
import { bankAfterMove, noteAfterMove, type Relink, relinker } from '../../changes/move/references.ts';
import type { Part } from '../../changes/proposal.ts';
import { LstackError } from '../../core/errors.ts';
import { isGenerated } from '../../core/model/file-names.ts';
import type { Node } from '../../core/model/node.ts';
import { notebookFolder } from '../../views/notebook.ts';
import { Guard } from '../guard.ts';
import { assetFinder, isBankFile } from '../read/banks.ts';
import { ifReadable, readListed, readText } from '../read/files.ts';
import { readNodeFile } from '../read/node-file.ts';
import type { Vault } from '../read/open.ts';
import type { Store } from '../store.ts';

const NOTE = /\.md$/i;
const MOST_NAMED = 20;
/** In any vault, these hold what was handed out, worked or logged. Only the topics among their files are edited. */
const RECORDS = ['sources', 'problems/attempts', 'log'];

/** Everything that a move writes, as one part, so that none of it can be applied without the rest. */
export function movePart(vault: Vault, files: readonly string[], move: Move, mended: Moves['mended']): Part {
  const { node, id, placeOf } = move;
  const inOrder = [...(node.isFolder ? [] : [node.path]), ...files.filter((one) => one !== node.path).sort()];
  const moved = filesAfterMoves(vault, inOrder, {
    moves: [move],
    mended,
    placeOf,
    relink: relinker(files, move, vault.settings.layout.viewPaths),
  });
  for (const [from, to] of move.ids ?? [[node.id, id] as const]) {
    if (from !== to) moved.events.push({ type: 'renamed', from, to });
  }
  return { key: node.id, ...moved };
}

interface Moves extends Pick<Move, 'placeOf'> {
  moves: readonly Move[];
  relink: Relink;
  /** By path, texts to start from in place of the nodes' own. */
  mended?: ReadonlyMap<string, string> | undefined;
}

/** The files that move or that mention what moves, and the new wordings of the cards whose links change. */
export function filesAfterMoves(vault: Vault, files: readonly string[], moves: Moves): Piece {
  const { store, tree } = vault;
  const { layout } = vault.settings;
  const nodes = new Map(tree.nodes.map((node) => [node.path, node]));
  const guard = new Guard(store, layout.isReserved('log') ? ['log'] : [], layout.writableFolders);
  // A file in a folder of topics that is no node is ignored, unreadable or a sync tool's copy.
  const isLeftAlone = (path: string): boolean =>
    [...layout.folders, ...RECORDS].some((folder) => path.startsWith(`${folder}/`));
  const pieces: Piece[] = [];
  const left: string[] = [];

  for (const path of files) {
    const to = moves.placeOf(path);
    const node = nodes.get(path);
    const mended = moves.mended?.get(path);
    const followed = textAfterMove(vault, moves, path, mended ?? node?.text);
    if (to === path && followed === null) continue;
    const text = followed ?? mended ?? null;
    const isLeft = text !== null && ((!node && isLeftAlone(path)) || !guard.allows(path));
    if (isLeft) left.push(to);
    if (isLeft && to === path) continue;
    if (node && text !== null) {
      pieces.push(movedNode(node, to, bytesOf(store, node), text, vault.cardSyntax));
    } else {
      pieces.push(movedFile(path, to, readListed(store, path), isLeft ? null : text));
    }
  }

  const changes = pieces.flatMap((piece) => piece.changes);
  return {
    writes: pieces.flatMap((piece) => piece.writes),
    changes: changes.map((change, at) => (at === 0 ? { ...change, notes: leftAlone(left) } : change)),
    events: pieces.flatMap((piece) => piece.events),
  };
}

/** The text that a file needs after the move; null if it needs no change. */
function textAfterMove(
  { store, settings }: Vault,
  { moves, relink }: Moves,
  path: string,
  ofNode: string | undefined,
): string | null {
  if (!NOTE.test(path) && !isBankFile(path)) return null;
  const text = ofNode ?? ifReadable(() => readText(store, path)) ?? '';
  if (ofNode === undefined) {
    if (isGenerated(text) || path.startsWith(`${notebookFolder(settings.layout)}/`)) return null;
  }
  const next = moves.reduce((before, move, at) => {
    // Links follow all the moves at once, so only the first pass may touch them.
    const links: Relink = at === 0 ? relink : (_, same) => same;
    return NOTE.test(path)
      ? noteAfterMove(move, links, path, before)
      : bankAfterMove(move, links, { path, text: before }, assetFinder(store, path));
  }, text);
  return next === text ? null : next;
}

function bytesOf(store: Store, node: Node): Uint8Array {
  const file = readNodeFile(store, node.path);
  if (file.node.text === node.text) return file.bytes;
  throw new LstackError('stale', `${node.path} was saved while it was being read. Run the command again.`);
}

function leftAlone(paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const more = paths.length > MOST_NAMED ? [`- and ${paths.length - MOST_NAMED} more`] : [];
  const named = paths.slice(0, MOST_NAMED).map((path) => `- ${path}`);
  return ['lstack does not edit these files, so their links will be out of date:', ...named, ...more];
}
