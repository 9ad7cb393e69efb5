import * as z from 'zod/mini';
import type { Coverage } from '../../core/model/coverage.ts';
import type { Day } from '../../core/model/day.ts';
import { isImportedDeck } from '../../core/model/deck.ts';
import { isHeading } from '../../core/model/heading.ts';
import { type Node, sureName } from '../../core/model/node.ts';
import { labelledOf } from '../../core/model/status.ts';
import type { Tree } from '../../core/model/tree.ts';
import { nameKey } from '../../core/natural-order.ts';
import { type Need, queueOf, testCountsFrom } from '../../core/schedule/queue.ts';
import { struggleOf } from '../../core/schedule/struggle.ts';
import { clozesInProse, proseOf, withoutDeckTags } from '../../markdown/body/prose.ts';
import { cardReaderOf } from '../../markdown/cards/readers.ts';
import { nodeHistory, recordsIn } from '../../progress/quizzes.ts';
import { CoverageReader } from '../../vault/evidence/coverage.ts';
import { quizzedNodes } from '../../vault/evidence/quizzed-nodes.ts';
import { openVault, type Vault } from '../../vault/read/open.ts';
import { openNote } from '../../vault/read/ordinary-notes.ts';
import { action, nodeInput } from '../action.ts';
import { driftRepair, mergeRepair } from './drift.ts';
import { nameOf } from './find-nodes.ts';
import { frontsOf } from './reveal.ts';
import { shownTerms } from './terms.ts';

export interface Relative {
  id: string;
  title: string;
  status: Need['status'];
  heading?: boolean;
  assumed?: boolean;
  deck?: boolean;
  coverage?: Coverage;
}

export type LookedUp = Exclude<ReturnType<typeof lookUp>, { problems: unknown }>;

/** A node for the learner to read. It holds no answer, and during a quiz on the node no question or term. */
export const lookUp = action(z.strictObject({ node: nodeInput }), (context, input) => {
  const opened = openVault(context);
  const broken = opened.tree.get(input.node) ? undefined : opened.tree.getUnreadable(input.node);
  if (broken)
    return {
      ...broken,
      problems: broken.problems.filter(({ level }) => level === 'ERROR'),
      repair: mergeRepair(opened, broken),
    };
  const { vault, node } = openNote(opened, input.node);
  const { tree, today } = vault;
  const inQuiz = quizzedNodes(vault).has(node.id);
  const needsIt = ({ fields }: Node): boolean => fields.prereqs.some((id) => tree.get(id) === node);
  const prereqs = new Map(node.fields.prereqs.map((id) => [nameKey(id), prerequisite(tree, id)]));
  const { heading, assumed, deck = false } = labelledOf(tree, node);
  const totals = vault.evidence().totals;
  const history = nodeHistory(totals, node.id);
  const coverage = new CoverageReader(vault);
  const covered = (one: Relative): Relative => {
    const known = tree.get(one.id);
    return { ...one, coverage: known && coverage.of(known) };
  };
  // The front of one card can be the answer to another, as with a two-way card or a cloze.
  const questions = inQuiz ? [] : frontsOf(vault, node);
  return {
    id: sureName(node),
    is_topic: !node.isOrdinary,
    title: node.title,
    name: nameOf(tree, node),
    path: node.path,
    is_folder: node.isFolder === true,
    cards_anywhere: cardReaderOf(node.layout).readsProse,
    aliases: node.aliases,
    fields: node.fields,
    repair: driftRepair(vault, node),
    status: node.fields.status,
    heading,
    assumed,
    deck,
    coverage: coverage.of(node),
    today,
    test_after_study: testCountsFrom(today, vault.settings.scheduling),
    place: placeInQueue(vault, node),
    ancestors: ancestorsOf(tree, node)
      .filter(({ id }) => opened.tree.get(id))
      .map((one) => relative(tree, one)),
    children: tree.childrenOf(node).map((one) => covered(relative(tree, one))),
    prereqs: [...prereqs.values()].map(covered),
    dependents: tree.nodes.filter(needsIt).map((one) => covered(relative(tree, one))),
    history,
    keeps_failing: struggleOf(tree, node, recordsIn(totals), vault.settings.scheduling),
    prose: withoutDeckTags(proseOf(node, vault.cardSyntax), vault.cardSyntax),
    has_gaps: clozesInProse(node, vault.cardSyntax).length > 0,
    in_quiz: inQuiz,
    terms: inQuiz ? [] : shownTerms(node, () => questions.length),
    questions,
  };
});

type Place =
  | { list: 'due'; overdue_days: number; gap: boolean; confident_misses: number | null; exam: Day | null }
  | { list: 'coming'; on: Day; exam: Day | null }
  | { list: 'paused'; by: Relative }
  | { list: 'blocked'; needs: Relative[] }
  | { list: 'frontier' | 'never_tested' | 'heading' | 'deck' };

function placeInQueue({ tree, settings, today }: Vault, node: Node): Place {
  const queue = queueOf(tree, settings, today);
  const isIt = (entry: { node: Node }): boolean => entry.node === node;
  const [due, coming, blocked] = [queue.due.find(isIt), queue.coming.find(isIt), queue.blocked.find(isIt)];
  if (due)
    return {
      list: 'due',
      overdue_days: due.overdueDays,
      gap: due.gap,
      confident_misses: due.confidentMisses,
      exam: due.exam,
    };
  if (coming) return { list: 'coming', on: coming.on, exam: coming.exam };
  const paused = queue.paused.find(isIt);
  if (paused) return { list: 'paused', by: relative(tree, paused.by) };
  if (isHeading(tree, node)) return { list: 'heading' };
  if (blocked) return { list: 'blocked', needs: blocked.needs.map(({ id }) => prerequisite(tree, id)) };
  if (isImportedDeck(tree, node)) return { list: 'deck' };
  return { list: queue.frontier.includes(node) ? 'frontier' : 'never_tested' };
}

function relative(tree: Tree, node: Node): Relative {
  return { id: node.id, title: node.title, ...labelledOf(tree, node) };
}

function prerequisite(tree: Tree, id: string): Relative {
  const node = tree.get(id);
  return node ? relative(tree, node) : { id, title: id, status: tree.getUnreadable(id) ? 'unreadable' : 'unknown' };
}

function ancestorsOf(tree: Tree, node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let above = tree.parentOf(node); above; above = tree.parentOf(above)) ancestors.unshift(above);
  return ancestors;
}
