import { holderOf, isFreshId, isKeptId } from '../../core/model/card-id.ts';
import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import type { Planned } from '../../core/model/quiz-event.ts';
import { passesToMastery } from '../../core/schedule/scoring.ts';
import { type Mistake, openMistakes } from '../../progress/mistakes.ts';
import { askAgain, briefFor } from './picking.ts';
import type { Material } from './style.ts';

/** With four, one miss still passes. */
export const FEWEST_PER_NODE = 4;
export const MOST_PER_NODE = 10;

/** What a standard quiz or a drill can ask of one node. */
export interface NodeTest {
  node: Node;
  /** Best first. */
  stored: Question[];
  /** How many of them to ask, so that the passes still needed for `mastered` would cover the node. */
  toCover: number;
  /** Fresh questions that were missed, oldest first. None without an agent to ask them again. */
  missedFresh: Mistake[];
  /** How many questions it should get, and how many it can give. */
  size: number;
  available: number;
  fresh: boolean;
}

export function testOf(node: Node, fresh: boolean, { stock, totals, settings }: Material): NodeTest {
  const stored = stock.forTest(node);
  const deck = stock.deck(node);
  const unseen = deck.filter((question) => stock.isUnseen(question)).length;
  const misses = deck.some((question) => stock.isOpenMiss(question)) ? 1 : 0;
  const toCover = Math.min(
    stored.length,
    misses + Math.ceil(unseen / passesToMastery(node.fields, settings.scheduling)),
  );
  const needsOtherWords = ({ question, node: owner }: Mistake): boolean =>
    isKeptId(question)
      ? owner === node.id && stored.length === 0
      : isFreshId(question) && holderOf(question) === node.id;
  const missedFresh = fresh ? openMistakes(totals).filter(needsOtherWords) : [];
  const slots = fresh ? Math.max(1, missedFresh.length) : 0;
  const size = Math.min(MOST_PER_NODE, Math.max(FEWEST_PER_NODE, toCover + slots));
  return { node, stored, toCover, missedFresh, size, available: fresh ? Infinity : stored.length, fresh };
}

/**
 * A node's `share` of a quiz. With an agent, `freshShare` of it are slots, as far as the stored questions that cover the
 * node leave room; but at least one is, and more where stored questions run out.
 */
export function itemsOf(test: NodeTest, share: number, freshShare = 0): Planned[] {
  const { node, toCover, missedFresh, fresh } = test;
  const usual = Math.min(Math.floor(share * freshShare), share - toCover);
  const reserved = fresh ? Math.max(1, usual, Math.min(missedFresh.length, share - 1)) : 0;
  const stored = test.stored.slice(0, Math.max(0, share - reserved)).map((question): Planned => ({ question }));
  const slots = Array.from({ length: fresh ? share - stored.length : 0 }, (_, turn): Planned => {
    const missed = missedFresh[turn];
    return missed ? askAgain(node, missed) : { slot: { node: node.id, brief: briefFor(node, turn) } };
  });
  return [...stored, ...slots];
}
