import * as z from 'zod/mini';
import type { LstackError } from '../../core/errors.ts';
import type { Node } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import { FLASH_WORDS } from '../../locales/flash.ts';
import { refusal } from '../../locales/refusals.ts';
import { speaker } from '../../locales/wording.ts';
import { dueDayOf } from '../../progress/card-memory.ts';
import { type Answer, isMiss } from '../../progress/history.ts';
import { type AskableItem, liveItems, nodeOf, type QuizState } from '../proctor/state.ts';
import { type FirstTry, firstTries, type NodeTally } from '../proctor/tally.ts';
import { difficultyOf } from '../questions/difficulty.ts';
import { withEmbeds } from '../questions/embeds.ts';
import { interleave, nodesAskedFor } from './picking.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Remarks, type Request, type Style } from './style.ts';

/** A fast run through what is missed, due or unseen. Confidence is heard in the wording, and never asked. */
export const flash: Style = {
  name: 'flash',
  takes: ['node', 'alone', 'count'],
  takesEmpty: true,
  compose,
  remark,
  debrief,
};

const RUN = 20;

function compose({ node, alone, count = RUN, fresh }: Request, material: Material): Plan {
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
  const waiting = stock.ranked(deck.filter((one) => stock.readiness(one) !== 'resting'));
  const isAhead = (one: Question): boolean =>
    one.node !== null && tree.get(one.node)?.fields.status === 'new' && stock.readiness(one) === 'unseen';
  return [...waiting.filter((one) => !isAhead(one)), ...waiting.filter(isAhead)];
}

function nothingWaiting(scope: Node | undefined, deck: readonly Question[], material: Material): LstackError {
  const [soonest = material.today] = deck
    .flatMap((question) => material.stock.memoryOf(question) ?? [])
    .map((card) => dueDayOf(card, material.settings.scheduling.retention))
    .sort();
  return refusal(material.settings.language, (w) => w.nothingWaiting(scope?.title ?? w.thisVault, soonest), {
    ways: ['practise'],
    node: scope?.id,
  });
}

const memoSchema = z.object({
  /** An agent makes up hooks and reasons. Without one, the learner is asked to. */
  agent: z.boolean(),
  /** Questions that were waiting and did not fit this run. */
  left: z.number(),
});
type Memo = z.infer<typeof memoSchema>;

function memoOf(quiz: QuizState): Memo {
  return memoSchema.safeParse(quiz.started.memo).data ?? { agent: false, left: 0 };
}

type Tone = 'brief' | 'correction' | 'reassurance' | 'memory_hook' | 'why';
type Message = (words: typeof FLASH_WORDS.en) => string;

const IN_A_ROW = 3;

function remark(quiz: QuizState, item: AskableItem, answer: Answer): Remarks {
  const say = speaker(FLASH_WORDS, quiz.started.language);
  const tone = toneOf(answer);
  const tries = firstTries(quiz);
  const flying = isFlying(tries.at(-1));
  const run = tries.length - 1 - tries.findLastIndex((one) => isFlying(one) !== flying);
  // Said at every third answer in a row, as saying it at each one would nag.
  const pace = run === 0 || run % IN_A_ROW !== 0 ? null : flying ? 'harder' : 'slow_down';
  const topics = new Set(tries.slice(-IN_A_ROW).map((one) => nodeOf(quiz, one.item)?.title ?? quiz.started.title));
  const messages: (Message | null)[] = [
    inTone(tone, quiz, item),
    pace && ((w) => (flying ? w.harder(run) : w.slowDown(run, [...topics].join(', ')))),
  ];
  return {
    lines: messages.filter((message) => message !== null).map(say),
    details: { inferred_confidence: answer.confidence ?? null, tone, pace },
  };
}

function isSure({ confidence }: Answer): boolean {
  return confidence === 'high' || confidence === 'medium';
}

function isFlying(one: FirstTry | undefined): boolean {
  return one?.earned === true && isSure(one.answer);
}

function toneOf(answer: Answer): Tone {
  if (answer.confidence === 'guess' || answer.verdict === 'skipped') return 'why';
  if (answer.verdict === 'correct') return isSure(answer) ? 'brief' : 'reassurance';
  return isSure(answer) ? 'correction' : 'memory_hook';
}

function inTone(tone: Tone, quiz: QuizState, item: AskableItem): Message | null {
  const { hint, explanation } = item.question;
  const { agent } = memoOf(quiz);
  const path = nodeOf(quiz, item)?.path;
  switch (tone) {
    case 'brief':
      return null;
    case 'correction':
      return (w) => w.correction;
    case 'reassurance':
      return (w) => w.reassurance;
    case 'memory_hook':
      if (hint !== undefined) return (w) => w.hook(hint);
      return agent ? null : (w) => w.makeAHook;
    case 'why':
      if (explanation !== undefined) return (w) => w.why(explanation);
      return agent ? null : (w) => (path === undefined ? w.askWhy : w.whyIsIn(path));
  }
}

function debrief(quiz: QuizState, nodes: readonly NodeTally[]): Remarks {
  const say = speaker(FLASH_WORDS, quiz.started.language);
  const tries = firstTries(quiz);
  const missed = tries
    .filter(({ answer }) => isMiss(answer.verdict))
    .map(({ item: { question } }) => ({
      node: question.node,
      prompt: question.prompt,
      answer: withEmbeds(question.answer ?? '', question),
    }));
  const left = memoOf(quiz).left + liveItems(quiz).length - tries.length;
  const [weakest] = nodes.toSorted((a, b) => b.total - b.correct - (a.total - a.correct));
  const topic = weakest !== undefined && weakest.correct < weakest.total ? weakest.node.title : quiz.started.title;
  const next = say((w) => (missed.length > 0 ? w.nextReview(topic) : left > 0 ? w.nextMore(left) : w.nextRest));
  const list = missed.map(({ prompt, answer }) => `${listed('-', prompt)}\n${listed('  →', answer)}`);
  return {
    lines: [...(list.length > 0 ? [say((w) => w.missed), ...list] : []), next],
    details: { missed },
    advised: true,
  };
}

/** A code fence works only on a line of its own. */
function listed(mark: string, text: string): string {
  return `${mark}${/^(?:```|~~~)/.test(text) ? '\n  ' : ' '}${text.replaceAll('\n', '\n  ')}`;
}
