import type { Day } from '../core/model/day.ts';
import type { Stamp } from '../core/model/event.ts';
import type { EventOf } from '../core/model/quiz-event.ts';
import { noAchievements, type RunningAchievements } from './achievements.ts';
import type { Prediction, Tallies } from './calibration.ts';
import { CardRecords } from './card-records.ts';
import type { KeysShown } from './keys-shown.ts';
import type { Mistake } from './mistakes.ts';
import type { NodeTotals, QuizScore } from './quizzes.ts';
import type { StudyDay } from './study-days.ts';
import { noTimings, type RunningTimings } from './timings.ts';

/** A question that was voided as faulty, and why. */
export type Faulty = Pick<EventOf<'voided'>, 'node' | 'question' | 'fingerprint' | 'reason'>;

/** What the evidence alone adds up to. Plain data, so that it can be saved and carried on. */
export interface RawTotals {
  achievements: RunningAchievements;
  /** The quizzes whose bonus is in. */
  paid: Set<string>;
  /** The XP that was carried over, by source. */
  balances: Map<string, number>;
  days: Map<Day, StudyDay>;
  confidence: Tallies;
  predictions: Prediction[];
  /** By the id that each question had when it was asked. */
  cards: CardRecords;
  /** Pairs of `wordingId`: those that are one card, and those that are two. */
  links: [string, string][];
  apart: [string, string][];
  /** How many cards the reviews of each day took, and how many of those were new. */
  reviewed: Map<Day, { cards: number; fresh: number }>;
  timings: RunningTimings;
  /** By question id, those shown without a verdict that stands; with the days on which that gave their key away. */
  unanswered: Map<string, Day[]>;
  /** By the hash of their content. */
  faulty: Map<string, Faulty>;
  keys: KeysShown;
  /** Null stands for the questions of no node. */
  nodes: Map<string | null, NodeTotals>;
  /** By quiz id, oldest first. */
  quizzes: Map<string, QuizScore>;
  titles: Map<string, string>;
  /** The ids of the unit quizzes that were answered, and the ends of those that were finished. */
  unitsSat: Set<string>;
  unitsFinished: (EventOf<'finished'> & Stamp)[];
  answersByStyle: Map<string, number>;
  /** By a node's old id, the next one to look for it under. They can form a ring. */
  renamed: Map<string, string>;
  /** The latest value of each. */
  preferences: Map<string, string | null>;
}

/** The totals with each history at the card that it belongs to today. Quizzes and reports read these. */
export interface Totals extends RawTotals {
  /** By question id, oldest first. Only those that can still be closed. */
  mistakes: ReadonlyMap<string, Mistake>;
}

export function newTotals(): RawTotals {
  return {
    achievements: noAchievements(),
    paid: new Set(),
    balances: new Map(),
    days: new Map(),
    confidence: new Map(),
    predictions: [],
    cards: new CardRecords(),
    links: [],
    apart: [],
    reviewed: new Map(),
    timings: noTimings(),
    unanswered: new Map(),
    faulty: new Map(),
    keys: { byNode: new Map(), lately: new Map(), reviewed: new Map() },
    nodes: new Map(),
    quizzes: new Map(),
    titles: new Map(),
    unitsSat: new Set(),
    unitsFinished: [],
    answersByStyle: new Map(),
    renamed: new Map(),
    preferences: new Map(),
  };
}
