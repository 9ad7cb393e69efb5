import { isHeading } from './heading.ts';
import { IMPORT_MARK, isPlaced, isToLearn, type Node } from './node.ts';
import type { Tree } from './tree.ts';

/** The end of the mark of a part, as in "Spanish / Verbs / (part 2)". */
export const PART_OF_MARK = / \/ \(part \d+\)$/;

const CARDS_HEADING = '\n## Cards';
const STARTS_WITH_TEXT = /^\s*(?!## )\S/;
const TEXT_LINE = /^(?!#{1,6} )[ \t]*\S/m;

const decksByTree = new WeakMap<Tree, ReadonlySet<Node>>();

/**
 * Whether the node is an imported deck or a part of one. Reviews alone teach it: it is never offered to learn, and is
 * tested only when the learner asks.
 */
export function isImportedDeck(tree: Tree, node: Node): boolean {
  if (node.properties[IMPORT_MARK] === undefined) return false;
  const decks = decksByTree.get(tree) ?? decksIn(tree);
  decksByTree.set(tree, decks);
  return decks.has(node);
}

/** Whether the node only holds some cards of its parent, which had too many for one file. */
export function isPart({ properties }: Node): boolean {
  const mark = properties[IMPORT_MARK];
  return typeof mark === 'string' && PART_OF_MARK.test(mark);
}

/** Tests stay for what the learner has made a topic: a note that they studied, a placed node, or a prerequisite. */
function decksIn(tree: Tree): Set<Node> {
  const needed = prerequisitesIn(tree);
  const decks = new Set<Node>();
  // Children come first, as a node that holds decks is one too.
  for (const node of tree.nodes.toReversed()) {
    if (node.properties[IMPORT_MARK] === undefined || needed.has(node) || isPlaced(node.fields)) continue;
    if (!isToLearn(node.fields) && hasProse(node)) continue;
    if (hasCards(node) || tree.childrenOf(node).some((child) => decks.has(child))) decks.add(node);
  }
  return decks;
}

function prerequisitesIn(tree: Tree): Set<Node> {
  const named = new Set<string>();
  for (const { fields } of tree.nodes) for (const id of fields.prereqs) named.add(id);
  const needs = [...named].flatMap((id) => tree.get(id) ?? []);
  return new Set(needs.flatMap((need) => (isHeading(tree, need) ? tree.branch(need) : need)));
}

/** Whether the note holds imported cards and nothing else, so that a test does not make it a topic. */
export function isBareDeck(node: Node): boolean {
  return node.properties[IMPORT_MARK] !== undefined && !isPlaced(node.fields) && hasCards(node) && !hasProse(node);
}

/** Whether the note has text above its cards. */
function hasProse({ text, bodyStart }: Node): boolean {
  const heading = text.indexOf(CARDS_HEADING, bodyStart - 1);
  return TEXT_LINE.test(text.slice(bodyStart, heading < 0 ? undefined : heading));
}

function hasCards({ text, bodyStart }: Node): boolean {
  const heading = text.indexOf(CARDS_HEADING, bodyStart - 1);
  return heading >= 0 && STARTS_WITH_TEXT.test(text.slice(heading + CARDS_HEADING.length));
}
