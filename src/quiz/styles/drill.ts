import { reviewsPerSession } from '../../core/budget.ts';
import type { Node } from '../../core/node.ts';
import { type Queue, queueOf } from '../../core/queue.ts';
import { whyNotDelayed } from '../../core/scoring.ts';
import { QUIZ_WORDS } from '../../locales/quiz.ts';
import { refusal } from '../../locales/refusals.ts';
import { speaker } from '../../locales/wording.ts';
import { keysShown } from '../../progress/keys-shown.ts';
import { deal, fill, interleave, titlesOf } from '../picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request, type Style } from '../style.ts';

/** With four, one miss still passes. */
const QUESTIONS_PER_NODE = 4;

/** Today's queue, mixed, with no hint of which node a question is from. */
export const drill: Style = { name: 'drill', takes: ['node', 'count'], compose };

function compose({ node, count, fresh }: Request, material: Material): Plan {
  const { stock, tree, settings, today, random } = material;
  const say = speaker(QUIZ_WORDS, settings.language);
  const queue = queueOf(tree, settings, today);
  // Whoever has done today's share and asks for more gets another session's worth.
  const share = queue.budget.reviews || reviewsPerSession(settings.schedule);
  const room = count === undefined ? share : Math.max(1, Math.ceil(count / QUESTIONS_PER_NODE));
  const waiting = waitingNodes(node, queue, material);
  const chosen: Node[] = [];
  const empty: Node[] = [];
  const skipped: { id: string; title: string; why: string }[] = [];
  for (const { node: one, tooSoon } of waiting) {
    if (tooSoon !== null) skipped.push({ id: one.id, title: one.title, why: tooSoon });
    else if (chosen.length < room) (fresh || stock.best(one).length > 0 ? chosen : empty).push(one);
  }
  const notes = skipped.map(({ title, why }) => say((w) => w.skippedTooSoon(title, why)));
  if (chosen.length === 0 && empty.length > 0) {
    throw refusal(settings.language, (w) => w.nothingToAsk(w.dueNodes(titlesOf(empty))));
  }
  if (chosen.length === 0) throw refusal(settings.language, (w) => w.noDrill(skipped.slice(0, 5)));

  const wanted = Math.min(QUESTIONS_PER_NODE * chosen.length, count ?? Infinity);
  const best = chosen.map((one) => stock.best(one));
  const limits = best.map(({ length }) => (fresh ? QUESTIONS_PER_NODE : Math.min(length, QUESTIONS_PER_NODE)));
  const shares = deal(wanted, limits);
  const groups = chosen.map((one, place) => fill(one, best[place] ?? [], shares[place] ?? 0, fresh ? 1 : 0));
  const items = interleave(groups, random);
  const beyond = waiting.length - chosen.length - empty.length - skipped.length;
  if (empty.length > 0) notes.push(say((w) => w.noQuestions(titlesOf(empty))));
  if (items.length < wanted) notes.push(say((w) => w.tooFew(items.length, wanted)));
  if (beyond > 0) notes.push(say((w) => w.beyondBudget(beyond)));
  const conduct = { ...PLAIN_CONDUCT, confidence: 'scale', hide_node: true, min_answers: 2 } as const;
  const title = QUIZ_WORDS[settings.language === 'en' ? 'en' : 'zh'].drill;
  return { title, scope: null, conduct, items, spares: best.flat(), fresh, notes, details: { skipped } };
}

/** The Due list, then the nodes that were never tested; within one branch, if one is named. */
function waitingNodes(
  scope: Node | undefined,
  { due, neverTested }: Queue,
  material: Material,
): { node: Node; tooSoon: string | null }[] {
  const { tree, settings, today, totals } = material;
  const branch = scope && new Set(tree.branch(scope));
  const nodes = [...due, ...neverTested].map(({ node }) => node).filter((node) => branch?.has(node) ?? true);
  return nodes.map((node) => ({
    node,
    tooSoon: whyNotDelayed(node.fields, today, settings.scheduling, keysShown(totals, node.id)),
  }));
}
