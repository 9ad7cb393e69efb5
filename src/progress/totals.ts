import { type Day, isDay } from '../core/day.ts';
import type { Stamp } from '../core/event.ts';
import type { EventOf } from '../core/quiz-event.ts';
import { type Prediction, predictionOf, type Tallies, tallyConfidence } from './calibration.ts';
import { type Answer, type LastingEvent, type Struck, timelineOf } from './history.ts';
import { addImported } from './imported.ts';
import { type KeysShown, showKey } from './keys-shown.ts';
import { type Mistake, trackMistake } from './mistakes.ts';
import { type Climb, climbBy } from './question-ladder.ts';
import { type NodeTotals, type QuizScore, scoreAnswer, totalsOfNode } from './quizzes.ts';
import { type Climber, carryOver, countAnswer, gain, newClimber } from './standing.ts';
import { type StudyDay, studyDayOf } from './study-days.ts';

/** Raise it with any change to what `Totals` holds or how it counts, so that no saved one is read. */
export const TOTALS_LAYOUT = 2;

/** A question that was answered, here or in another tool. */
export interface Answered {
  /** As of its first answer. */
  node: string | null;
  /** Higher for a question that was answered later. */
  turn: number;
  /** The latest day on which it had a first attempt. */
  countedOn: Day | null;
}

/** All that quizzes and reports need of the evidence. Plain data, so that it can be saved and carried on. */
export interface Totals {
  climber: Climber;
  /** The quizzes whose bonus is in. */
  paid: Set<string>;
  /** The XP that was carried over, by source. */
  balances: Map<string, number>;
  days: Map<Day, StudyDay>;
  confidence: Tallies;
  predictions: Prediction[];
  /** These three are by question id. The open mistakes come oldest first, and `answered` by first answer. */
  mistakes: Map<string, Mistake>;
  climbs: Map<string, Climb>;
  answered: Map<string, Answered>;
  turns: number;
  /** By question id, those shown without a verdict that stands; with the days on which that gave their key away. */
  unanswered: Map<string, Day[]>;
  /** The editions that were voided as faulty. */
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
  /** The latest value of each. */
  preferences: Map<string, string | null>;
}

export function totalsOf(events: readonly LastingEvent[]): Totals {
  return addEvents(newTotals(), timelineOf(events));
}

export function newTotals(): Totals {
  return {
    climber: newClimber(),
    paid: new Set(),
    balances: new Map(),
    days: new Map(),
    confidence: new Map(),
    predictions: [],
    mistakes: new Map(),
    climbs: new Map(),
    answered: new Map(),
    turns: 0,
    unanswered: new Map(),
    faulty: new Set(),
    keys: { byNode: new Map(), lately: new Map() },
    nodes: new Map(),
    quizzes: new Map(),
    titles: new Map(),
    unitsSat: new Set(),
    unitsFinished: [],
    answersByStyle: new Map(),
    preferences: new Map(),
  };
}

/** Moves `totals` on by the next part of the timeline. */
export function addEvents(totals: Totals, timeline: readonly (LastingEvent | Struck)[]): Totals {
  for (const event of timeline) {
    if (event.type === 'verdict') addAnswer(totals, event);
    else if (event.type === 'struck' && event.verdict !== 'unmarked') showKey(totals.keys, event);
    else if (event.type === 'asked' || event.type === 'revealed' || event.type === 'voided') addShown(totals, event);
    else if (event.type === 'finished') addFinished(totals, event);
    else if (event.type === 'preference') totals.preferences.set(event.name, event.value);
    else if (event.type === 'imported') addImported(totals, event);
    else if (event.type === 'balance') carryOver(totals.climber, totals.balances, event);
    else if (event.type === 'applied') {
      const { node, on, what, result = null, quiz = null } = event;
      totalsOfNode(totals.nodes, node).recorded.push({ day: on, what, result, quiz });
      if (quiz === null && isDay(on)) studyDayOf(totals.days, on).recorded += 1;
    }
  }
  return totals;
}

/** Only a question's first attempt on each day counts toward progress. */
function addAnswer(totals: Totals, answer: Answer): void {
  const { question, node, day, style, verdict } = answer;
  const ofNode = totalsOfNode(totals.nodes, node);
  const answered = totals.answered.get(question) ?? { node, turn: 0, countedOn: null };
  totals.answered.set(question, answered);
  totals.turns += 1;
  answered.turn = totals.turns;
  ofNode.answers += 1;
  ofNode.fingerprints.add(answer.fingerprint);
  if (style === 'unit') ofNode.latestUnit = totals.unitsSat.add(answer.quiz).size;
  totals.answersByStyle.set(style, (totals.answersByStyle.get(style) ?? 0) + 1);
  scoreAnswer(totals.quizzes, ofNode, answer);
  const ofDay = studyDayOf(totals.days, day);
  if (verdict === 'unmarked') return;
  showKey(totals.keys, answer);
  if (answered.countedOn === day) return;
  answered.countedOn = day;
  const correct = verdict === 'correct';
  ofNode.total += 1;
  ofNode.correct += Number(correct);
  ofDay.answers += 1;
  ofDay.correct += Number(correct);
  countAnswer(totals.climber, node, correct);
  tallyConfidence(totals.confidence, answer);
  trackMistake(totals.mistakes, answer);
  climbBy(totals.climbs, answer);
}

function addShown(totals: Totals, event: EventOf<'asked' | 'revealed' | 'voided'> & Stamp): void {
  const days = totals.unanswered.get(event.question) ?? [];
  totals.unanswered.set(event.question, event.type === 'asked' ? days : [...days, event.day]);
  totalsOfNode(totals.nodes, event.node).fingerprints.add(event.fingerprint);
  if (event.type === 'revealed') showKey(totals.keys, event);
  if (event.type === 'voided' && event.faulty !== undefined) totals.faulty.add(event.faulty);
}

function addFinished(totals: Totals, event: EventOf<'finished'> & Stamp): void {
  const { quiz, title, style, bonus } = event;
  totals.titles.set(quiz, title);
  totals.predictions.push(...predictionOf(event));
  if (style === 'unit') totals.unitsFinished.push(event);
  if (bonus === undefined || !Number.isFinite(bonus) || totals.paid.has(quiz)) return;
  totals.paid.add(quiz);
  gain(totals.climber, bonus);
}
