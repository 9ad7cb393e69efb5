import { reviewsPerSession } from '../../core/budget.ts';
import type { Node } from '../../core/node.ts';
import { type Queue, queueOf } from '../../core/queue.ts';
import { type TooSoon, tooSoonInEnglish, tooSoonOf } from '../../core/scoring.ts';
import type { Tree } from '../../core/tree.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { refusal } from '../../locales/refusals.ts';
import { leadLanguage, speaker } from '../../locales/wording.ts';
import { keysShown } from '../../progress/keys-shown.ts';
import { deal, fill, interleave, QUESTIONS_PER_NODE, titlesOf } from '../picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from '../style.ts';

const MIN_ANSWERS = 2;

/** Today's queue, mixed, with no hint of which node a question is from. */
export const drill: Style = { name: 'drill', takes: ['node', 'count'], compose };

function compose({ node, count, fresh }: Request, material: Material): Plan {
  const { stock, tree, settings, today, totals, random } = material;
  const say = speaker(QUIZ_WORDS, settings.language);
  const queue = queueOf(tree, settings, today);
  // Whoever has done today's share and asks for more gets another session's worth.
  const room = queue.budget.reviews || reviewsPerSession(settings.schedule);
  const waiting = waitingNodes(node, queue, tree);
  const chosen: Node[] = [];
  /** How many questions each chosen node can give. */
  const limits: number[] = [];
  const empty: Node[] = [];
  const skipped: { id: string; title: string; why: TooSoon }[] = [];
  let isFull = false;
  for (const one of waiting) {
    const why = tooSoonOf(one.fields, today, settings.scheduling, keysShown(totals, one.id));
    if (why !== null) skipped.push({ id: one.id, title: one.title, why });
    if (why !== null || isFull) continue;
    const limit = fresh ? QUESTIONS_PER_NODE : Math.min(stock.best(one).length, QUESTIONS_PER_NODE);
    (limit > 0 ? chosen : empty).push(one);
    if (limit > 0) limits.push(limit);
    isFull = count === undefined ? chosen.length >= room : canAlternate(limits, count);
  }
  if (chosen.length === 0 && empty.length > 0) {
    throw refusal(settings.language, (w) => w.nothingToAsk(w.dueNodes(titlesOf(empty))));
  }
  if (chosen.length === 0) throw refusal(settings.language, (w) => w.noDrill(skipped.slice(0, 5)));

  const wanted = Math.min(QUESTIONS_PER_NODE * chosen.length, count ?? Infinity);
  const best = chosen.map((one) => stock.best(one));
  const shares = deal(wanted, limits);
  const groups = chosen.map((one, place) => fill(one, best[place] ?? [], shares[place] ?? 0, fresh ? 1 : 0));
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
    spares: best.flat(),
    fresh,
    notes,
    details: { skipped: skipped.map((one) => ({ ...one, why: tooSoonInEnglish(one.why) })) },
  };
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
