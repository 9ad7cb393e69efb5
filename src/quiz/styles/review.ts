import * as z from 'zod/mini';
import type { LstackError } from '../../core/errors.ts';
import { addDays } from '../../core/model/day.ts';
import { shuffled } from '../../core/random.ts';
import { minutesForCards } from '../../core/schedule/pace.ts';
import { refusal } from '../../locales/refusals.ts';
import { REVIEW_WORDS } from '../../locales/review.ts';
import { leadLanguage, speaker } from '../../locales/wording.ts';
import { MANY_LAPSES, recallOf } from '../../progress/card-memory.ts';
import { isMiss } from '../../progress/history.ts';
import { type AskableItem, liveItems, type QuizState } from '../proctor/state.ts';
import { firstTries } from '../proctor/tally.ts';
import { type CardQueue, cardQueueOf, missesFirst } from '../questions/card-queue.ts';
import { type Material, PLAIN_CONDUCT, type Plan, type Remarks, type Request, type Style } from './style.ts';

/** The daily run through the cards that are due, and some new ones. It moves no status. */
export const review: Style = { name: 'review', takes: ['node', 'count', 'new'], compose, remarkOnKey, debrief };

const memoSchema = z.object({
  /** Due cards that did not fit this run. */
  left: z.number(),
  /** By question id: how often each card that keeps lapsing has done so. */
  lapses: z.record(z.string(), z.number()),
});
type Memo = z.infer<typeof memoSchema>;

function compose(request: Request, material: Material): Plan {
  const { tree, settings, today, random, store } = material;
  const queue = cardQueueOf(material, request);
  const { count = queue.share + queue.fresh.length } = request;
  // Shuffled, so that cards which were learnt together do not cue one another.
  const ranked = shuffled(queue.due, random)
    .map((card) => ({ card, recall: recallOf(card.memory, today) }))
    .sort((a, b) => a.recall - b.recall)
    .map(({ card }) => card);
  const share = new Set(ranked.toSorted(missesFirst).slice(0, queue.share));
  const due = request.count === undefined ? ranked.filter((card) => share.has(card)) : ranked.slice(0, request.count);
  const fresh = queue.fresh.slice(0, count - due.length);
  if (due.length + fresh.length === 0) throw nothingWaiting(queue, request, material);

  const lapsing = due.filter(({ memory }) => memory.lapses >= MANY_LAPSES);
  const memo: Memo = {
    left: queue.due.length - due.length,
    lapses: Object.fromEntries(lapsing.map(({ id, memory }) => [id, memory.lapses])),
  };
  const say = speaker(REVIEW_WORDS, settings.language);
  const minutes = minutesForCards(due.length + fresh.length, tree.pace);
  const isCut = memo.left > 0 && request.count === undefined;
  return {
    title: request.node?.title ?? REVIEW_WORDS[leadLanguage(settings.language)].title,
    scope: request.node ?? null,
    conduct: { ...PLAIN_CONDUCT, review: true, min_answers: null },
    items: [...due, ...fresh].map(({ id }) => ({ question: store.catalog.question(id) })),
    spares: [],
    fresh: false,
    notes: [
      say((w) => w.opening(due.length, fresh.length, minutes)),
      ...(isCut ? [say((w) => w.moreWaiting(memo.left))] : []),
    ],
    details: { cards: { due: due.length, new: fresh.length } },
    memo,
  };
}

function nothingWaiting(queue: CardQueue, { node }: Request, material: Material): LstackError {
  const days = queue.daysToNext;
  const next = days === null ? null : addDays(material.today, days);
  const hasMoreNew = cardQueueOf(material, { node, new: 1 }).fresh.length > 0;
  return refusal(material.settings.language, (w) => w.noCardDue(next, hasMoreNew), { ways: ['due'] });
}

function memoOf(quiz: QuizState): Memo {
  return memoSchema.safeParse(quiz.started.memo).data ?? { left: 0, lapses: {} };
}

function remarkOnKey(quiz: QuizState, { question, repeat }: AskableItem): string[] {
  const lapses = memoOf(quiz).lapses[question.id];
  if (lapses === undefined || repeat > 0) return [];
  return [speaker(REVIEW_WORDS, quiz.started.language)((w) => w.lapsing(lapses))];
}

function debrief(quiz: QuizState): Remarks {
  const say = speaker(REVIEW_WORDS, quiz.started.language);
  const tries = firstTries(quiz);
  const missed = tries.filter(({ answer }) => isMiss(answer.verdict)).length;
  const left = memoOf(quiz).left + liveItems(quiz).filter(({ repeat }) => repeat === 0).length - tries.length;
  return {
    lines: [...(missed > 0 ? [say((w) => w.comeBack(missed))] : []), say((w) => (left > 0 ? w.left(left) : w.done))],
    advised: true,
  };
}
