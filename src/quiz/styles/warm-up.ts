import { pausedNodes } from '../../core/model/branch.ts';
import { daysBetween } from '../../core/model/day.ts';
import type { Node } from '../../core/model/node.ts';
import type { Planned } from '../../core/model/quiz-event.ts';
import { passes } from '../../core/model/result.ts';
import { tooSoonOf } from '../../core/schedule/scoring.ts';
import { leastCertainFirst } from '../../core/schedule/struggle.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { speaker } from '../../locales/wording.ts';
import { proseOf } from '../../markdown/body/prose.ts';
import { allResults } from '../../progress/applied-results.ts';
import { keysShown } from '../../progress/keys-shown.ts';
import { recordsIn } from '../../progress/quizzes.ts';
import { nodeIdOf } from '../proctor/state.ts';
import { briefFor } from './picking.ts';
import { hasWords } from './slot-material.ts';
import type { Material, Plan } from './style.ts';

const QUESTIONS = 2;
/** So that a drill of many failed topics is not mostly warm-up. */
const MOST_PREREQUISITES = 3;

/** Begins a test with a question or two on the least certain prerequisite of each topic whose last test failed. */
export function withWarmUps(plan: Plan, material: Material): Plan {
  const { tree, settings, totals, stock } = material;
  const say = speaker(QUIZ_WORDS, settings.language);
  const tested = [...new Set(plan.items.map(nodeIdOf))].flatMap((id) => tree.get(id ?? '') ?? []);
  const chosen: { node: Node; topic: Node; items: Planned[] }[] = [];
  for (const topic of tested.filter((one) => failedLastTest(one, material))) {
    if (chosen.length === MOST_PREREQUISITES) break;
    for (const node of leastCertainFirst(tree, topic, recordsIn(totals), settings.scheduling)) {
      // This quiz asks about the prerequisite already.
      if (tested.includes(node) || chosen.some((other) => other.node === node)) break;
      const items = pausedNodes(tree).has(node) ? [] : questionsOn(node, plan.fresh, material);
      if (items.length === 0) continue;
      chosen.push({ node, topic, items });
      break;
    }
  }
  return {
    ...plan,
    items: [...chosen.flatMap(({ items }) => items), ...plan.items],
    spares: [...plan.spares, ...chosen.flatMap(({ node }) => stock.forTest(node))],
    notes: [
      ...chosen.map(({ node, topic, items }) => say((w) => w.warmUpFirst(topic.title, node.title, items.length))),
      ...plan.notes,
    ],
    warmUps: chosen.length === 0 ? undefined : chosen.map(({ node, topic }) => ({ node: node.id, for: topic.id })),
  };
}

/** Whether the node's latest delayed test failed. A retake that came too soon changes nothing here. */
function failedLastTest({ id, fields }: Node, { totals, settings }: Material): boolean {
  if (fields.passes_in_a_row > 0 || fields.last_result === null) return false;
  const own = totals.nodes.get(id);
  const tests = own ? allResults(own).results.filter(({ result }) => result !== undefined) : [];
  // A result that the evidence lacks was written by hand or imported, and is taken at its word.
  const result = tests.length === 0 ? fields.last_result : tests.findLast(({ delayed }) => delayed)?.result;
  return result !== undefined && !passes(result, settings.scheduling.pass_threshold);
}

function questionsOn(node: Node, fresh: boolean, material: Material): Planned[] {
  const stored = material.stock.forTest(node);
  return Array.from({ length: keysToSpare(node, material) }, (_, turn): Planned[] => {
    const question = stored[turn];
    if (question) return [{ question }];
    return fresh && hasWords(proseOf(node, material.stock.cardSyntax))
      ? [{ slot: { node: node.id, brief: briefFor(node, turn) } }]
      : [];
  }).flat();
}

/** A key that was seen lately keeps a test from counting, and a warm-up must not cost the prerequisite its own test. */
function keysToSpare(node: Node, { stock, totals, today, settings: { scheduling } }: Material): number {
  const { next_review, status } = node.fields;
  const isTestNear =
    next_review === null ? status !== 'new' : daysBetween(today, next_review) < scheduling.delayed_min_days;
  if (!isTestNear || stock.tooSoon(node) !== null) return QUESTIONS;
  const days = [...keysShown(totals, node.id, today), today];
  return tooSoonOf(node.fields, today, scheduling, { days, of: stock.testable(node) }) === null ? 1 : 0;
}
