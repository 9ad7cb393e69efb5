import type { Day } from '../core/model/day.ts';
import type { Stamp } from '../core/model/event.ts';
import type { EventOf } from '../core/model/quiz-event.ts';
import { noAchievements, type RunningAchievements } from './achievements.ts';
import type { Prediction, Tallies } from './calibration.ts';
import type { CardMemory } from './card-memory.ts';
import type { KeysShown } from './keys-shown.ts';
import type { Mistake } from './mistakes.ts';
import type { NodeTotals, QuizScore } from './quizzes.ts';
import type { StudyDay } from './study-days.ts';
import { noTimings, type RunningTimings } from './timings.ts';

/** A question that was answered, here or in another tool. */
interface Answered {
  /** As of its first answer. */
  node: string | null;
  /** Higher for a question that was answered later. */
  turn: number;
  /** The latest day on which it had a first attempt. */
  countedOn: Day | null;
}

/** All that quizzes and reports need of the evidence. Plain data, so that it can be saved and carried on. */
export interface Totals {
  achievements: RunningAchievements;
  /** The quizzes whose bonus is in. */
  paid: Set<string>;
  /** The XP that was carried over, by source. */
  balances: Map<string, number>;
  days: Map<Day, StudyDay>;
  confidence: Tallies;
  predictions: Prediction[];
  /** These three are by question id. The open mistakes come oldest first, and `answered` by first answer. */
  mistakes: Map<string, Mistake>;
  cards: Map<string, CardMemory>;
  answered: Map<string, Answered>;
  turns: number;
  /** The ids of the questions that are set aside. */
  suspended: Set<string>;
  /** How many cards the reviews of each day took, and how many of those were new. */
  reviewed: Map<Day, { cards: number; fresh: number }>;
  timings: RunningTimings;
  /** By question id, those shown without a verdict that stands; with the days on which that gave their key away. */
  unanswered: Map<string, Day[]>;
  /** The content hashes of the questions that were voided as faulty. */
  faulty: Set<string>;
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

export function newTotals(): Totals {
  return {
    achievements: noAchievements(),
    paid: new Set(),
    balances: new Map(),
    days: new Map(),
    confidence: new Map(),
    predictions: [],
    mistakes: new Map(),
    cards: new Map(),
    suspended: new Set(),
    reviewed: new Map(),
    timings: noTimings(),
    answered: new Map(),
    turns: 0,
    unanswered: new Map(),
    faulty: new Set(),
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
