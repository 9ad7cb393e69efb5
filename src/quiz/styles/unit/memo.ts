import * as z from 'zod/mini';
import { topicsAmong } from '../../../core/model/heading.ts';
import type { Node } from '../../../core/model/node.ts';
import { sectionsNamed, sectionsOf } from '../../../markdown/body/sections.ts';
import type { QuizState } from '../../proctor/state.ts';
import type { Material } from '../style.ts';
import { LEVELS, levelOf } from './briefs.ts';
import { branchAfter, isStarted } from './scope.ts';

export const DUE_FOR_REVIEW = 5;
/** How many ids of due questions are kept: enough to tell whether `DUE_FOR_REVIEW` remain after the quiz. */
const DUE_KEPT = 10;
/** Characters of a section that are quoted when a miss is taught again. */
const LONGEST_RETELLING = 900;

const place = z.object({ id: z.string(), title: z.string() });

/** What the debrief needs from the vault. */
const memoSchema = z.object({
  gamification: z.boolean(),
  pass_threshold: z.number(),
  delayed_min_days: z.number(),
  /** Ids of stored questions that are missed or due. */
  due: z.array(z.string()),
  /** What there is to learn next: a `new` node of this branch, else another branch. */
  onward: z.nullable(place),
  nodes: z.array(z.object({ id: z.string(), own: z.boolean(), level: z.enum(LEVELS), retelling: z.string() })),
});
export type Memo = z.infer<typeof memoSchema>;

export function memoFor(scope: Node, asked: readonly Node[], material: Material): Memo {
  const { tree, settings } = material;
  const branch = topicsAmong(tree, tree.branch(scope));
  const onward = branch.find((node) => node !== scope && !isStarted(node)) ?? branchAfter(tree, scope);
  return {
    gamification: settings.gamification,
    pass_threshold: settings.scheduling.pass_threshold,
    delayed_min_days: settings.scheduling.delayed_min_days,
    due: dueQuestions(material),
    onward: onward ? { id: onward.id, title: onward.title } : null,
    nodes: asked.map((node) => ({
      id: node.id,
      own: branch.includes(node),
      level: levelOf(node),
      retelling: retellingOf(node),
    })),
  };
}

/** Null if another release wrote it differently. The nodes' results do not depend on it. */
export function memoOf(quiz: QuizState): Memo | null {
  return memoSchema.safeParse(quiz.started.memo).data ?? null;
}

function dueQuestions({ totals, stock }: Material): string[] {
  const due: string[] = [];
  for (const [id] of totals.cards) {
    if (!['missed', 'due'].includes(stock.readiness({ id }))) continue;
    const card = stock.catalog.find(id);
    if (card && !totals.cards.get(id)?.suspended && !stock.catalog.isWithheld(card, totals)) due.push(id);
    if (due.length === DUE_KEPT) break;
  }
  return due;
}

/** A section of the note that explains the node another way, shown after a miss when there is no agent. */
function retellingOf(node: Node): string {
  const sections = sectionsOf(node);
  const texts = ['Analogies', 'Heuristics', 'Aha', 'Summary']
    .flatMap((name) => sectionsNamed(sections, name))
    .map(({ start, end }) => node.text.slice(start, end).trim());
  return texts.find((text) => text !== '' && text.length <= LONGEST_RETELLING) ?? '';
}
