import { LstackError } from '../../core/errors.ts';
import type { Day } from '../../core/model/day.ts';
import type { Stamp } from '../../core/model/event.ts';
import type { Confidence } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import type { Conduct, EventOf, Planned, QuizEvent, QuizNode } from '../../core/model/quiz-event.ts';
import type { Sureness } from '../../core/model/verdict.ts';
import type { KeysSeen } from '../../core/schedule/scoring.ts';
import type { Answer } from '../../progress/history.ts';

export interface Attempt {
  text: string;
  reason?: string;
  confidence?: Sureness;
  probe?: string;
  revealed: boolean;
  /** A rule or the agent has marked this attempt a miss, so it can never become correct. */
  missed: boolean;
  verdict?: Answer;
}

export interface Item extends Planned {
  /**
   * The item's number, fixed for the whole quiz. The number that the learner sees differs, as it skips voided items.
   */
  item: number;
  /** 0 when first asked, then 1, 2… as a review asks a missed card again. Repeats share their card's `item` number. */
  repeat: number;
  asked: boolean;
  hints: number;
  /** How often the question was left for later, on a paper. */
  deferrals: number;
  attempts: Attempt[];
  /** Set once the item no longer counts: it was voided, or its card was deleted or suspended. */
  voided?: Pick<EventOf<'voided'>, 'reason' | 'opens'> & { type: 'voided' | 'dropped' };
  /** The item stands in for a voided miss, directly or through other replacements. */
  secondChance?: boolean;
}

export type AskableItem = Item & { question: Question };

/** Everything known of one quiz: a fold over its events. */
export interface QuizState {
  started: EventOf<'started'> & Stamp;
  /** The events after `started`, oldest first. A flow reads from these whatever else it needs to know. */
  events: (QuizEvent & Stamp)[];
  conduct: Conduct;
  /** The questions that were or will be asked, in that order, voided ones included. */
  items: Item[];
  /** The item asked last. On a paper, the one that is open or being judged. */
  current: AskableItem | null;
  /**
   * The share that the learner expects to get right, from 0 to 1. Undefined until they reply; null if they declined.
   */
  prediction?: number | null;
  /** The day that the quiz counts for. A test gets it with its first answer. */
  day: Day | null;
  /** Why a node's test does not count, by node id. */
  tooSoon: Map<string, string>;
  note: string | null;
  /** Confidence stated for a whole node when finishing. */
  stated: Map<string, Confidence>;
  ended: 'finished' | 'abandoned' | null;
  /** When a question was last put or answered. Judging an answer does not keep a quiz alive. */
  lastActiveAt: string;
}

export function newItem({ question, slot, parallel, unlogged, intervals }: Planned, item: number): Item {
  return {
    question,
    slot,
    parallel,
    unlogged,
    intervals,
    item,
    repeat: 0,
    asked: false,
    hints: 0,
    deferrals: 0,
    attempts: [],
  };
}

export function hasQuestion(item: Item): item is AskableItem {
  return item.question !== undefined;
}

export function liveItems(quiz: QuizState): Item[] {
  return quiz.items.filter((item) => item.voided === undefined);
}

/** The slots that have no question yet. */
export function openSlots(quiz: QuizState): Item[] {
  return liveItems(quiz).filter((item) => !hasQuestion(item));
}

/** Whether the item was voided after an answer or a hint that had not earned its point. */
export function isVoidedMiss({ voided, attempts, hints }: Item): boolean {
  const isMissed = hints > 0 || (attempts.length > 0 && attempts[0]?.verdict?.verdict !== 'correct');
  return voided !== undefined && isMissed;
}

/** The items of the plan that an adaptive flow has not taken into the quiz yet. */
export function reserveOf({ started, items }: QuizState): Item[] {
  const taken = new Set(items.map(({ item }) => item));
  return started.items.flatMap((planned, place) => (taken.has(place + 1) ? [] : [newItem(planned, place + 1)]));
}

/** The item with the number that the learner sees, which counts from 1 and skips voided items. */
export function itemNumbered(quiz: QuizState, number: number): AskableItem {
  const items = liveItems(quiz);
  const item = items[number - 1];
  if (item !== undefined && hasQuestion(item)) return item;
  if (item !== undefined) throw new LstackError('usage', `Question ${number} is a slot that is not filled yet.`);
  throw new LstackError('usage', `Give the number of a question, from 1 to ${items.length}.`);
}

/** The index in `items` that follows both this item and every item that was asked. */
export function placeAfterAsked({ items }: QuizState, item: Item): number {
  return items.findLastIndex((other) => other === item || other.asked) + 1;
}

export function nodeIdOf({ question, slot }: Planned): string | null {
  return question?.node ?? slot?.node ?? null;
}

export function nodeOf(quiz: QuizState, item: Planned): QuizNode | undefined {
  const id = nodeIdOf(item);
  return quiz.started.nodes.find((node) => node.id === id);
}

/** Whether the item is on a prerequisite of a tested topic, and so scores nothing. */
export function isWarmUp({ started }: QuizState, item: Planned): boolean {
  return started.warm_ups?.some(({ node }) => node === nodeIdOf(item)) ?? false;
}

/** The node's keys that the learner had seen lately when the quiz started. */
export function keysSeen({ keys_shown, stored }: QuizNode): KeysSeen {
  return { days: keys_shown, of: stored };
}

/** The name of the preference that is `none` while the learner would rather not be asked to predict. */
export const PREDICTING = 'prediction';
