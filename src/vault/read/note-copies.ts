import type { Card } from '../../core/model/card.ts';
import { areVersions, possibleOriginals } from '../../core/model/conflict-copies.ts';
import type { Node } from '../../core/model/node.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import type { Store } from '../store.ts';
import { openCardSyntax } from './settings.ts';

/**
 * The conflict copies with a name that an ordinary note could have, such as `Lecture 2`. One gives itself away by
 * holding the `id` of the file beside it, all of its text, or most of its cards.
 */
export function unnamedCopies(store: Store, nodes: readonly Node[]): Set<Node> {
  const suspects = nodes.flatMap((node) => originalPaths(node).map((path) => ({ node, path: path.normalize('NFC') })));
  if (suspects.length === 0) return new Set();
  const byPath = new Map(nodes.map((node) => [node.path.normalize('NFC'), node]));
  const syntax = openCardSyntax(store);
  const parsed = new Map<Node, Card[]>();
  const cardsIn = (node: Node): Card[] => {
    const cards = parsed.get(node) ?? cardsOf(node, syntax).cards;
    parsed.set(node, cards);
    return cards;
  };
  const isCopy = (node: Node, original: Node | undefined): boolean => {
    if (original === undefined) return false;
    if (declaredId(node) === original.id || (node.text.trim() !== '' && node.text === original.text)) return true;
    return declaredId(node) !== node.id && shareCards(cardsIn(node), cardsIn(original));
  };
  return new Set(suspects.filter(({ node, path }) => isCopy(node, byPath.get(path))).map(({ node }) => node));
}

/**
 * The paths of which this note may be a copy. OneDrive appends the computer's name, which can be anything, so
 * `cells-Laptop.md` with `id: cells` may be a copy of `cells.md`.
 */
function originalPaths(node: Node): string[] {
  const id = node.properties.id === node.id ? null : declaredId(node);
  const ending = id !== null && node.id.startsWith(id) ? node.id.slice(id.length) : '';
  if (!/^-\p{Lu}./u.test(ending)) return possibleOriginals(node.path);
  return [`${node.path.normalize('NFC').slice(0, -`${ending}.md`.length)}.md`];
}

function declaredId({ properties: { id } }: Node): string | null {
  return typeof id === 'string' || typeof id === 'number' ? String(id).normalize('NFC') : null;
}

/**
 * Prose does not count, as two notes from one template share it. Two lists with the same questions and other answers
 * share just half of their sides, and stay two notes.
 */
function shareCards(copy: readonly Card[], original: readonly Card[]): boolean {
  if (copy.length === 1 && original.length === 1) return copy[0]?.front === original[0]?.front;
  const [ours, theirs] = [sidesOf(copy), sidesOf(original)];
  const shared = [...ours].filter((side) => theirs.has(side)).length;
  return 2 * shared !== Math.min(ours.size, theirs.size) && areVersions(shared, ours.size, theirs.size);
}

function sidesOf(cards: readonly Card[]): Set<string> {
  return new Set(cards.flatMap(({ front, back }) => [`front ${front}`.normalize(), `back ${back}`.normalize()]));
}
