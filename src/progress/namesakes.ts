import { isFreshId } from '../core/model/card-id.ts';
import type { Day } from '../core/model/day.ts';
import type { Applied } from '../core/model/event.ts';
import { CORRECT_TO_MASTER, countConcept } from './achievements.ts';
import { OpenRecord } from './card-record.ts';
import { totalsOfNode } from './quizzes.ts';
import type { RawTotals } from './totals.ts';

// A namesake is a new note with the name of a deleted topic. It must not inherit that topic's results.

/** What a deleted topic is called once it has a namesake. No file can have this id, because of the colon. */
export function formerName(id: string, until: Day): string {
  return `${id} (deleted: ${until})`;
}

/**
 * Records the sketch (see `sketchOf`) that came with a result. A namesake's first result has `afresh` set, which drops
 * the deleted topic's results.
 */
export function addSketch(totals: RawTotals, { node, on, quiz, sketch, afresh }: Applied): void {
  const hashes = typeof sketch === 'string' ? sketch.split(' ').filter(Boolean) : [];
  const isKnown = (hash: string): boolean => totalsOfNode(totals.nodes, node).sketch.has(hash);
  // Two devices can each write a namesake's first result. The second must not erase the first.
  if (afresh === true && !(hashes.length > 0 && hashes.every(isKnown))) startAfresh(totals, node, on, quiz);
  const ofNode = totalsOfNode(totals.nodes, node);
  for (const hash of hashes) ofNode.sketch.add(hash);
  ofNode.shownByLastResult = ofNode.fingerprints.size;
}

/** A copy of the totals in which these topics have no past. */
export function withoutPastOf(totals: RawTotals, ids: readonly string[], today: Day): RawTotals {
  const { nodes, achievements } = totals;
  const copy = {
    ...totals,
    nodes: new Map(nodes),
    achievements: structuredClone(achievements),
  };
  for (const id of ids) startAfresh(copy, id, today);
  return copy;
}

/** Drops a topic's results, scores and mistakes, except those of `quiz`. Card memory and earned belts stay. */
function startAfresh(totals: RawTotals, id: string, day: Day, quiz?: string): void {
  const { nodes, cards, achievements } = totals;
  const old = totalsOfNode(nodes, id);
  nodes.delete(id);
  const fresh = totalsOfNode(nodes, id);
  fresh.fingerprints = old.fingerprints;
  for (const [score, share] of old.shares) {
    if (score.quiz !== quiz) continue;
    fresh.shares.set(score, share);
    Object.assign(fresh, share, { answers: share.total });
  }
  // A deleted card's mistake closes by itself. An agent's question is in no note, so its mistake is closed here.
  const closed = (cards.byFile.get(id)?.records() ?? [])
    .filter(([question, { mistake }]) => mistake && isFreshId(question) && mistake.quiz !== quiz)
    .map(([question, record]) => [question, Object.assign(new OpenRecord(record), { mistake: undefined })] as const);
  totals.cards = cards.with(new Map(closed));
  const earlier = (achievements.correct_by_node.get(id) ?? 0) - fresh.correct;
  achievements.correct_by_node.delete(id);
  achievements.concepts_mastered = achievements.concepts_mastered.flatMap((concept) => {
    if (concept !== id) return [concept];
    return earlier >= CORRECT_TO_MASTER ? [formerName(id, day)] : [];
  });
  for (let times = 0; times < fresh.correct; times += 1) countConcept(achievements, id);
}
