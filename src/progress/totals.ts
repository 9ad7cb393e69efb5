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
  /** The ids of the quizzes whose bonus XP has been counted. */
  bonusPaid: Set<string>;
  /** The XP that imports carried over from other tools, by source. */
  balances: Map<string, number>;
  days: Map<Day, StudyDay>;
  confidence: Tallies;
  predictions: Prediction[];
  /** Each question's record, by the id that the question had when it was asked. */
  cards: CardRecords;
  /** Pairs of `wordingId` that are one card. */
  links: [string, string][];
  /** Pairs of `wordingId` that are known to be two cards. */
  apart: [string, string][];
  /** How many cards the reviews of each day took, and how many of those were new, in all and, on the latest days, by node. */
  reviewed: Map<Day, { cards: number; fresh: number; freshIn: [node: string, cards: number][] }>;
  timings: RunningTimings;
  /** The questions that were shown and have no verdict, by id, with the days on which their key was shown. */
  unanswered: Map<string, Day[]>;
  /** The questions that were voided as faulty, by their `contentHashOf`. */
  faulty: Map<string, Faulty>;
  keys: KeysShown;
  /** Each node's totals, by node id. The key null holds the questions that belong to no node. */
  nodes: Map<string | null, NodeTotals>;
  /** Each quiz's score, by quiz id, oldest first. */
  quizzes: Map<string, QuizScore>;
  /** The titles of finished quizzes, by quiz id. */
  titles: Map<string, string>;
  /** The ids of the unit quizzes that have an answer. */
  unitsSat: Set<string>;
  unitsFinished: (EventOf<'finished'> & Stamp)[];
  answersByStyle: Map<string, number>;
  /** From a node's old id to its next id. Renames on two devices can make a ring: see `addRename`. */
  renamed: Map<string, string>;
  /** The latest value of each preference, by its name. */
  preferences: Map<string, string | null>;
}

/** The totals with each history at the card that it belongs to today. Quizzes and reports read these. */
export interface Totals extends RawTotals {
  /** The open mistakes that an answer can still close, by question id, oldest first. */
  mistakes: ReadonlyMap<string, Mistake>;
}

export function newTotals(): RawTotals {
  return {
    achievements: noAchievements(),
    bonusPaid: new Set(),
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
    keys: { byNode: new Map(), counted: new Map(), reviewed: new Map() },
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
