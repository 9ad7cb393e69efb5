import { ownIdOf } from '../../core/model/card-id.ts';
import type { Node } from '../../core/model/node.ts';
import { isLeech } from '../../progress/card-memory.ts';
import {
  type CardAnswers,
  countAnswers,
  type Leech,
  noCardAnswers,
  type Reviews,
  retentionOf,
  sumOfAnswers,
} from '../../progress/retention.ts';
import type { CardSources } from './card-queue.ts';

/** How the vault's cards have gone. It reads each card's own history, so an edit or a move loses no answer. */
export function reviewsOf(sources: CardSources): Reviews {
  const { tree, stock, totals } = sources;
  const byBranch = new Map<Node | undefined, CardAnswers>();
  const add = (node: Node | undefined, answers: CardAnswers): void => {
    byBranch.set(node, sumOfAnswers(byBranch.get(node) ?? noCardAnswers(), answers));
    if (node) add(tree.parentOf(node), answers);
  };
  const leeches: Leech[] = [];
  for (const node of tree.nodes.filter((node) => stock.mayHaveMemories(node))) {
    const note = stock.memo(node, 'reviews', () => reviewsOfNote(node, sources));
    if (note.answers.answers > 0) add(node, note.answers);
    leeches.push(...note.leeches);
  }
  const depthOf = (node: Node | undefined): number => (node ? depthOf(tree.parentOf(node)) + 1 : -1);
  const decks = tree.nodes.flatMap((node) => {
    const answers = byBranch.get(node);
    if (!answers || (tree.parentOf(node) && tree.childrenOf(node).length === 0)) return [];
    return { id: node.id, title: node.title, depth: depthOf(node), ...retentionOf(answers) };
  });
  return {
    ...retentionOf(byBranch.get(undefined) ?? noCardAnswers()),
    minutes: Math.ceil(totals.timings.reviewSeconds / 60),
    decks,
    leeches: leeches.sort((a, b) => b.lapses - a.lapses),
  };
}

function reviewsOfNote(
  node: Node,
  { stock, totals, settings }: CardSources,
): { answers: CardAnswers; leeches: Leech[] } {
  const answers = noCardAnswers();
  const leeches: Leech[] = [];
  const { cards, terms } = stock.catalog.index.of(node);
  // A card's tags cost a parse of its note.
  const isTagged = /leech/i.test(node.text);
  // The index has the suspended cards, and the stock has the bank items.
  for (const card of [...cards, ...terms, ...stock.indexed(node).filter(({ isBankItem }) => isBankItem)]) {
    const record = totals.cards.get(card.id);
    if (record) countAnswers(answers, record, settings.scheduling.retention);
    const memory = stock.memoryOf(card);
    if (!isLeech(memory, isTagged ? stock.catalog.question(card.id)?.tags : [])) continue;
    const front = stock.catalog.question(card.id)?.prompt ?? '';
    const suspended = record?.suspended ?? false;
    leeches.push({ node: node.id, id: ownIdOf(card.id), front, lapses: memory?.lapses ?? 0, suspended });
  }
  return { answers, leeches };
}
