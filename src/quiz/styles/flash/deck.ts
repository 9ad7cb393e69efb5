import type { LstackError } from '../../../core/errors.ts';
import type { Node } from '../../../core/node.ts';
import type { Question } from '../../../core/question.ts';
import { FLASH_WORDS } from '../../../locales/flash.ts';
import { refusal } from '../../../locales/refusals.ts';
import { speaker } from '../../../locales/wording.ts';
import { dueDayOf } from '../../../progress/question-ladder.ts';
import { difficultyOf } from '../../difficulty.ts';
import { interleave, nodesAskedFor } from '../../picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Request } from '../../style.ts';
import type { Memo } from './memo.ts';

const RUN = 20;

export function compose({ node, alone, count = RUN, fresh }: Request, material: Material): Plan {
  const { tree, stock, settings, random } = material;
  const deck = [
    ...nodesAskedFor({ node, alone }, tree).flatMap((one) => stock.deck(one)),
    ...(node === undefined ? stock.withoutNode() : []),
  ];
  if (deck.length === 0) throw refusal(settings.language, (w) => w.nothingToAsk(node?.path ?? w.thisVault));
  const waiting = stock.withoutSiblings(waitingIn(deck, material));
  if (waiting.length === 0) throw nothingWaiting(node, deck, material);

  const run = waiting.slice(0, count);
  const byLevel = new Map<number, Question[]>();
  for (const question of run) {
    const { level } = difficultyOf(question, stock.bank);
    byLevel.set(level, [...(byLevel.get(level) ?? []), question]);
  }
  const title = node?.title ?? settings.title;
  const say = speaker(FLASH_WORDS, settings.language);
  const memo: Memo = { agent: fresh, left: waiting.length - run.length };
  return {
    title,
    scope: node ?? null,
    conduct: { ...PLAIN_CONDUCT, confidence: 'wording' },
    items: interleave([...byLevel.values()], random).map((question) => ({ question })),
    spares: waiting.slice(count),
    fresh: false,
    notes: [say((w) => w.opening(title, run.length)), ...(memo.left > 0 ? [say((w) => w.moreWaiting(memo.left))] : [])],
    memo,
  };
}

/** Missed, then due, then unseen. Of the unseen, those on nodes that the learner has not opened come last. */
function waitingIn(deck: readonly Question[], { stock, tree }: Material): Question[] {
  const waiting = stock.ranked(deck.filter((one) => !['resting', 'retired'].includes(stock.readiness(one))));
  const isAhead = (one: Question): boolean =>
    one.node !== null && tree.get(one.node)?.fields.status === 'new' && stock.readiness(one) === 'unseen';
  return [...waiting.filter((one) => !isAhead(one)), ...waiting.filter(isAhead)];
}

function nothingWaiting(scope: Node | undefined, deck: readonly Question[], material: Material): LstackError {
  const { climbs } = material.totals;
  const [soonest] = deck
    .flatMap(({ id }) => climbs.get(id) ?? [])
    .flatMap((climb) => dueDayOf(climb, material.settings.scheduling) ?? [])
    .sort();
  return refusal(material.settings.language, (w) => w.nothingWaiting(scope?.title ?? w.thisVault, soonest));
}
