import { isDay } from '../core/model/day.ts';
import type { Stamp } from '../core/model/event.ts';
import type { EventOf } from '../core/model/quiz-event.ts';
import { carryOver, countAnswer, gain, XP } from './achievements.ts';
import { addReplay, addResult } from './applied-results.ts';
import { predictionOf, tallyConfidence } from './calibration.ts';
import { remember } from './card-memory.ts';
import { type Answer, type LastingEvent, timelineOf, type VoidedAnswer } from './history.ts';
import { addImported } from './imported.ts';
import { addLook, showKey } from './keys-shown.ts';
import { trackMistake } from './mistakes.ts';
import { noteResult } from './namesakes.ts';
import { scoreAnswer, totalsOfNode } from './quizzes.ts';
import { studyDayOf } from './study-days.ts';
import { countTest, timeAnswer } from './timings.ts';
import { newTotals, type Totals } from './totals.ts';

export function totalsOf(events: readonly LastingEvent[]): Totals {
  return addEvents(newTotals(), timelineOf(events));
}

/** Moves `totals` on by the next part of the timeline. */
export function addEvents(totals: Totals, timeline: readonly (LastingEvent | VoidedAnswer)[]): Totals {
  for (const event of timeline) {
    if (event.type === 'verdict') addAnswer(totals, event);
    else if (event.type === 'struck' && event.verdict !== 'unmarked') showKey(totals.keys, event);
    else if (event.type === 'asked' || event.type === 'revealed' || event.type === 'voided') addShown(totals, event);
    else if (event.type === 'finished') addFinished(totals, event);
    else if (event.type === 'looked') addLook(totals.keys, event);
    else if (event.type === 'preference') totals.preferences.set(event.name, event.value);
    else if (event.type === 'imported') addImported(totals, event);
    else if (event.type === 'suspended') totals.suspended[event.suspended ? 'add' : 'delete'](event.question);
    else if (event.type === 'renamed' && !event.from.includes('#')) addRename(totals.renamed, event);
    else if (event.type === 'balance') carryOver(totals.achievements, totals.balances, event);
    else if (event.type === 'replayed') addReplay(totalsOfNode(totals.nodes, event.node), event);
    else if (event.type === 'applied') {
      const { node, on, what, result = null, quiz = null } = event;
      noteResult(totals, event);
      totalsOfNode(totals.nodes, node).recorded.push({ day: on, what, result, quiz });
      addResult(totalsOfNode(totals.nodes, node), event);
      if (quiz === null && isDay(on)) studyDayOf(totals.days, on).recorded += 1;
      if (quiz !== null) countTest(totals.timings, result);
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
  timeAnswer(totals.timings, answer);
  if (style !== 'review') scoreAnswer(totals.quizzes, ofNode, answer);
  const ofDay = studyDayOf(totals.days, day);
  if (verdict === 'unmarked') return;
  showKey(totals.keys, answer);
  if (answered.countedOn === day) return;
  answered.countedOn = day;
  const correct = verdict === 'correct';
  ofDay.answers += 1;
  ofDay.correct += Number(correct);
  if (style === 'review') addReviewed(totals, answer);
  else {
    ofNode.total += 1;
    ofNode.correct += Number(correct);
    // A concept that was only missed is listed too, so that the next question can use the same name.
    if (answer.concept !== undefined && !totals.achievements.correct_by_node.has(answer.concept))
      totals.achievements.correct_by_node.set(answer.concept, 0);
    countAnswer(totals.achievements, answer.concept ?? node, correct);
    tallyConfidence(totals.confidence, answer);
    trackMistake(totals.mistakes, answer);
  }
  remember(totals.cards, answer);
}

/** Hundreds of self-graded cards a day would swamp accuracy and belts, so a review leaves those alone. */
function addReviewed(totals: Totals, answer: Answer): void {
  const isNew = !totals.cards.has(answer.question) && answer.plugin_review === undefined;
  const { cards, fresh } = totals.reviewed.get(answer.day) ?? { cards: 0, fresh: 0 };
  totals.reviewed.set(answer.day, { cards: cards + 1, fresh: fresh + Number(isNew) });
  gain(totals.achievements, XP.card);
  if (!isNew) trackMistake(totals.mistakes, answer);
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
  gain(totals.achievements, bonus);
}

/** Two devices may each give a note a name, and either can win the merge. So each of the two leads to the other. */
function addRename(renamed: Totals['renamed'], { from, to }: { from: string; to: string }): void {
  const passed = new Set([from, to]);
  let rival: string | undefined;
  for (let name = renamed.get(from); name !== undefined && !passed.has(name); name = renamed.get(name)) {
    passed.add(name);
    rival = name;
  }
  const first = renamed.get(from);
  renamed.set(from, to);
  if (rival !== undefined && first !== undefined) renamed.set(rival, to).set(to, first);
}
