import { groupBy } from '../../core/list-at.ts';
import type { Node } from '../../core/model/node.ts';
import type { Topic } from '../deck.ts';
import type { ExistingCard, ExistingCards } from './existing-cards.ts';
import { MARK_STEP, topicMarkOf } from './marks.ts';
import type { PreviousImport } from './previous-import.ts';
import { resemblesProse } from './prose.ts';
import type { SourceCard } from './source-cards.ts';

/** By a topic's path, the node that has most of the topic's cards. This finds a topic that was renamed or moved. */
export function nodesByCards(
  cards: readonly SourceCard[],
  existing: ExistingCards,
  previous: PreviousImport,
  pathOf: (topic: Topic) => string,
): Map<string, Node> {
  const nodeOf = ({ mark, node }: ExistingCard): Node | undefined =>
    mark === undefined ? node : existing.nodeByMark.get(mark);
  const existingOf = (card: SourceCard): ExistingCard[] =>
    [existing.byId.get(card.id ?? ''), ...(existing.copiesOf(card)[0] ?? []).map((copy) => copy.card)]
      .flatMap((found) => (found && previous.cards.has(found) ? found : []))
      .slice(0, 1);
  const cardsByNode = groupBy([...previous.cards], nodeOf);
  const homes = new Map<string, Node>();
  for (const [topic, own] of groupBy(cards, (card) => card.topic)) {
    const [node, found = []] =
      [...groupBy(own.flatMap(existingOf), nodeOf)].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    // A note with the same cards as another but its own prose needs its own node.
    if (!node || (topic.name !== undefined && topic.prose?.trim() && !resemblesProse(node, topic))) continue;
    if (found.length * 2 >= Math.min(own.length, cardsByNode.get(node)?.length ?? 0)) homes.set(pathOf(topic), node);
  }
  // A topic without cards gets the parent of its subtopics' nodes. The loop also visits the entries that it adds.
  const parentMark = (mark = ''): string => mark.split(MARK_STEP).slice(0, -1).join(MARK_STEP);
  for (const [path, node] of homes) {
    const parent = existing.nodeByMark.get(parentMark(topicMarkOf(node)));
    if (parent && !homes.has(parentMark(path))) homes.set(parentMark(path), parent);
  }
  return homes;
}
