import type { Node } from '../../core/model/node.ts';
import type { Tree } from '../../core/model/tree.ts';
import { topicsIn } from '../../core/schedule/account.ts';
import type { Queue } from '../../core/schedule/queue.ts';
import { type TooSoon, tooSoonInEnglish } from '../../core/schedule/scoring.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { refusal } from '../../locales/refusals.ts';
import { leadLanguage, speaker } from '../../locales/wording.ts';
import { studyPlanOf } from '../questions/study-plan.ts';
import { FEWEST_PER_NODE, itemsOf, MOST_PER_NODE, type NodeTest, testOf } from './node-test.ts';
import { deal, interleave, titlesOf } from './picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from './style.ts';

const MIN_ANSWERS = 2;

/** Today's queue, mixed, with no hint of which node a question is from. */
export const drill: Style = { name: 'drill', takes: ['node', 'count'], warmsUp: true, compose };

function compose({ node, count, fresh }: Request, material: Material): Plan {
  const { stock, tree, settings, random } = material;
  const say = speaker(QUIZ_WORDS, settings.language);
  const { queue, account } = studyPlanOf(material);
  const share = new Set(topicsIn(account, 'tests', 'agent_tests').map(({ id }) => id));
  // Whoever has done today's share and asks for more gets another session's worth.
  const room = share.size || Math.max(1, Math.floor(settings.schedule.minutes_per_session / queue.testMinutes));
  const waiting = waitingNodes(node, queue, tree);
  const isInShare = ({ id }: Node): boolean =>
    node !== undefined || count !== undefined || share.size === 0 || share.has(id);
  const chosen: NodeTest[] = [];
  const empty: Node[] = [];
  const skipped: { id: string; title: string; why: TooSoon }[] = [];
  let isFull = false;
  for (const one of waiting) {
    const why = stock.tooSoon(one);
    if (why !== null) skipped.push({ id: one.id, title: one.title, why });
    if (why !== null || isFull || !isInShare(one)) continue;
    const test = testOf(one, fresh, material);
    if (test.available > 0) chosen.push(test);
    else empty.push(one);
    isFull = count === undefined ? chosen.length >= room : canAlternate(chosen.map(sizeOf), count);
  }
  if (chosen.length === 0 && empty.length > 0) {
    throw refusal(settings.language, (w) => w.nothingToAsk(w.dueNodes(titlesOf(empty))));
  }
  if (chosen.length === 0)
    throw refusal(settings.language, (w) => w.noDrill(skipped.slice(0, 5)), {
      ways: ['due', 'practise'],
      node: node?.id,
    });

  const needed = chosen.reduce((sum, test) => sum + sizeOf(test), 0);
  const wanted = count ?? chosen.reduce((sum, test) => sum + Math.max(FEWEST_PER_NODE, sizeOf(test)), 0);
  const most = ({ available }: NodeTest): number => Math.min(MOST_PER_NODE, available);
  const shares = deal(wanted, chosen.map(count !== undefined && count > needed ? most : sizeOf));
  const groups = chosen.map((test, place) => itemsOf(test, shares[place] ?? 0));
  const items = interleave(groups, random);
  const beyond = waiting.length - chosen.length - empty.length - skipped.length;
  const notes = skipped.map(({ title, why }) => say((w) => w.skippedTooSoon(title, why)));
  if (empty.length > 0) notes.push(say((w) => w.noQuestions(titlesOf(empty))));
  if (items.length < wanted) notes.push(say((w) => w.tooFew(items.length, wanted)));
  if (beyond > 0) notes.push(say((w) => w.beyondBudget(beyond)));
  return {
    title: QUIZ_WORDS[leadLanguage(settings.language)].drill,
    scope: null,
    conduct: { ...PLAIN_CONDUCT, confidence: 'scale', hide_node: true, min_answers: MIN_ANSWERS },
    items,
    spares: chosen.flatMap(({ stored }) => stored),
    fresh,
    notes,
    details: { skipped: skipped.map((one) => ({ ...one, why: tooSoonInEnglish(one.why) })) },
  };
}

function sizeOf({ size, available }: NodeTest): number {
  return Math.min(size, available);
}

/** Whether the nodes can give `count` questions with none giving over half. A drill of two keeps to one node, to score it. */
function canAlternate(limits: readonly number[], count: number): boolean {
  const most = Math.max(MIN_ANSWERS, Math.ceil(count / 2));
  return limits.reduce((sum, limit) => sum + Math.min(limit, most), 0) >= count;
}

/** The Due list, then the nodes that were never tested; within one branch, if one is named. */
function waitingNodes(scope: Node | undefined, { due, neverTested }: Queue, tree: Tree): Node[] {
  const branch = scope && new Set(tree.branch(scope));
  return [...due, ...neverTested].map(({ node }) => node).filter((node) => branch?.has(node) ?? true);
}
