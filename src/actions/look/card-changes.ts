import type { Write } from '../../changes/proposal.ts';
import { bytesOf } from '../../core/content.ts';
import { hashOf } from '../../core/digest.ts';
import type { Card } from '../../core/model/card.ts';
import type { Node } from '../../core/model/node.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import type { WrittenCard } from '../../markdown/cards/sides.ts';
import { decodeLoosely } from '../../markdown/encoding.ts';
import type { Vault } from '../../vault/read/open.ts';

export type Sides = Pick<Card, 'front' | 'back'>;

export interface CardChanges {
  removed: Sides[];
  added: Sides[];
}

/** A write to a note as the questions that go and come. Absent if it changes anything else, which these would hide. */
export function cardChanges({ store, cardSyntax }: Vault, node: Node, write: Write): CardChanges | undefined {
  const bytes = store.read(node.path);
  if (bytes === null || write.after === null || hashOf(bytes) !== write.before) return undefined;
  const [oldText, newText] = [decodeLoosely(bytes), decodeLoosely(bytesOf(write.after))];
  const before = cardsOf({ ...node, text: oldText }, cardSyntax).written;
  const after = cardsOf({ ...node, text: newText }, cardSyntax).written;
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  if (gone.length + come.length === 0 || wordsAround(oldText, gone) !== wordsAround(newText, come)) return undefined;
  return { removed: sidesOf(gone), added: sidesOf(come) };
}

function onlyIn(cards: readonly WrittenCard[], others: readonly WrittenCard[]): WrittenCard[] {
  const hashes = new Set(others.map(({ hash }) => hash));
  return cards.filter(({ hash }) => !hashes.has(hash));
}

function wordsAround(text: string, cards: readonly WrittenCard[]): string {
  const starts = [0, ...cards.map(({ end }) => end)];
  const pieces = starts.map((start, at) => text.slice(start, cards[at]?.start));
  return pieces.join(' ').replace(/\s+/g, ' ').trim();
}

function sidesOf(written: readonly WrittenCard[]): Sides[] {
  return written.flatMap(({ cards }) =>
    cards.map(({ front, back, blanks }) => ({ front, back: blanks?.join(', ') ?? back })),
  );
}
