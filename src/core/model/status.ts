import { isImportedDeck } from './deck.ts';
import { isHeading, topicsAmong } from './heading.ts';
import { isAssumed, type Node, type Status } from './node.ts';
import type { Tree } from './tree.ts';

/** What a learner reads where a status would stand. */
export type StatusLabel = Status | 'heading' | 'assumed' | 'deck';

/** What a reply says of a node, for `statusLabel`. */
export interface Labelled {
  status: Status;
  heading?: boolean;
  assumed?: boolean;
  deck?: boolean;
}

export function labelledOf(tree: Tree, node: Node): Labelled & { heading: boolean; assumed: boolean } {
  const heading = isHeading(tree, node);
  return {
    status: node.fields.status,
    heading,
    assumed: !heading && isAssumed(node.fields),
    ...(isImportedDeck(tree, node) && { deck: true }),
  };
}

export function statusLabel({ status, heading, assumed, deck }: Labelled): StatusLabel {
  if (deck) return 'deck';
  if (heading) return 'heading';
  return assumed ? 'assumed' : status;
}

export function labelOfNode(tree: Tree, node: Node): StatusLabel {
  return statusLabel(labelledOf(tree, node));
}

/** Of the topics among these nodes, without imported decks. Every count by status comes from here, so that all agree. */
export function statusCounts(tree: Tree, nodes: readonly Node[] = tree.nodes): Record<Status, number> {
  const counts = { new: 0, learning: 0, reviewing: 0, mastered: 0 };
  for (const node of topicsAmong(tree, nodes)) if (!isImportedDeck(tree, node)) counts[node.fields.status] += 1;
  return counts;
}
