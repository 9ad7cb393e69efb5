import { holderOf, isFreshId } from '../../core/model/card-id.ts';
import type { Day } from '../../core/model/day.ts';
import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { fitsSketch } from '../../markdown/body/sketch.ts';
import { cardsOf } from '../../markdown/cards/cards.ts';
import type { CardSyntax } from '../../markdown/cards/syntax.ts';
import { keyFor } from '../../markdown/frontmatter/prefix.ts';
import { withoutPastOf } from '../../progress/namesakes.ts';
import type { NodeTotals } from '../../progress/quizzes.ts';
import type { RawTotals } from '../../progress/totals.ts';
import { cardQuestion } from '../../quiz/questions/card-question.ts';
import { fingerprintOf } from '../../quiz/questions/identity.ts';

/** The totals in which no note has the past of a deleted topic of its name. */
export function withoutNamesakes(totals: RawTotals, tree: Tree, syntax: CardSyntax, today: Day): RawTotals {
  const ids = [...totals.nodes.keys()].flatMap((id) => {
    const node = id === null ? undefined : tree.get(id);
    return id !== null && node && isNamesake(node, id, totals, syntax) ? [id] : [];
  });
  if (ids.length === 0) return totals;
  const separated = withoutPastOf(totals, ids, today);
  // An id in another letter case would be taken for the note's former name.
  for (const id of ids) if (tree.get(id)?.id !== id) separated.nodes.delete(id);
  return separated;
}

/**
 * Whether the results on record under `id` are those of another note, which was deleted. A note that lost its results
 * to a sync shows none of them either, so the content has to tell.
 */
export function isNamesake(node: Node, id: string, totals: RawTotals, syntax: CardSyntax): boolean {
  const past = totals.nodes.get(id);
  if (past === undefined || showsResultOf(node, past)) return false;
  const days = new Set(past.recorded.flatMap(({ day, what }) => (what === 'hint' ? [] : [day])));
  if (days.size === 0) return false;
  if (past.sketch.size > 0) return !fitsSketch(node, syntax, past.sketch);
  // The old note was empty, or its results are from before 1.2.0.
  if (node.fields.status !== 'new') return false;
  const questions = cardsOf(node, syntax).cards.map((card) => cardQuestion(card, id));
  const asked = new Set([...past.fingerprints].slice(0, past.shownByLastResult));
  if (questions.some((question) => asked.has(fingerprintOf(question)))) return false;
  const held = new Set(questions.map((question) => question.id));
  const isGone = (card: string): boolean => holderOf(card) === id && !isFreshId(card) && !held.has(card);
  if (
    asked.size > 0 &&
    totals.cards.byFile
      .get(id)
      ?.records()
      .some(([card]) => isGone(card))
  )
    return true;
  // A bad sync can lose the latest result, but seldom the results of several days and the `status` property too.
  return days.size > 1 && !Object.hasOwn(node.properties, keyFor('status', node.layout));
}

export function showsResultOf({ fields }: Node, { recorded }: NodeTotals): boolean {
  return recorded.some(
    ({ day }) => day === fields.last_tested || day === fields.last_studied || fields.sessions.includes(day),
  );
}
