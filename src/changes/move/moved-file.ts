import { LstackError } from '../../core/errors.ts';
import type { Proposed } from '../../core/event.ts';
import type { Node } from '../../core/node.ts';
import type { CardSyntax } from '../../markdown/card-syntax.ts';
import { cardsOf } from '../../markdown/cards.ts';
import { decode, encode } from '../../markdown/encoding.ts';
import { termCards } from '../../markdown/entries.ts';
import { isReadable, readNode } from '../../markdown/read-node.ts';
import { hashOf } from '../hash.ts';
import { changedLines } from '../line-diff.ts';
import { spell } from '../node-change.ts';
import type { FileChange, Part, Write } from '../proposal.ts';

export type Piece = Omit<Part, 'key'>;

/** What a move does to one file: it goes to `to`, which may be where it is, and takes `text` unless that is null. */
export function movedFile(from: string, to: string, bytes: Uint8Array, text: string | null): Piece {
  const shown = { path: to, fields: [], body: [], notes: [] };
  const changes: FileChange[] = from === to ? [] : [{ ...shown, kind: 'move', from }];
  let after = bytes;
  if (text !== null) {
    const old = decode(bytes);
    after = encode(from, text, old.encoding);
    changes.push({ ...shown, kind: 'edit', body: changedLines(old.text, text) });
  }
  const before = hashOf(bytes);
  const writes: Write[] = [{ path: to, before: from === to ? before : null, after }];
  if (from !== to) writes.push({ path: from, before, after: null });
  return { writes, changes, events: [] };
}

/** As `movedFile`, for a node whose text changes. A card is known by its words, so one whose link changes is renamed. */
export function movedNode(node: Node, to: string, bytes: Uint8Array, text: string, syntax: CardSyntax): Piece {
  const next = readNode(to, text);
  if (!isReadable(next)) {
    const problem = `The move would make ${node.path} unreadable: ${next.problems[0]?.message}`;
    throw new LstackError('refused', `${problem}. Choose a plainer id.`);
  }
  const { writes, changes } = movedFile(node.path, to, bytes, text);
  const fields = Object.entries(next.properties)
    .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(node.properties[name]))
    .map(([name, value]) => ({ name, from: spell(node.properties[name]), to: spell(value) }));
  const body = changedLines(node.text.slice(node.bodyStart), text.slice(next.bodyStart));
  const idsIn = (one: Node): string[] =>
    [...cardsOf(one, syntax).cards, ...termCards(one)].map(({ id }) => `${node.id}#${id}`);
  const [old, now] = [idsIn(node), idsIn(next)];
  const events = old.flatMap((from, at): Proposed[] => {
    const id = old.length === now.length ? now[at] : undefined;
    return id === undefined || id === from ? [] : [{ type: 'renamed', from, to: id }];
  });
  return { writes, changes: changes.map((one) => (one.kind === 'edit' ? { ...one, fields, body } : one)), events };
}
