import type { Stamp } from '../../core/model/event.ts';
import type { EventOf, QuizEvent } from '../../core/model/quiz-event.ts';
import { flowFor } from '../flows/flows.ts';
import type { Quiz } from './flow.ts';
import { type Attempt, hasQuestion, type Item, isVoidedMiss, newItem } from './state.ts';

/** Folds a quiz's events into its state. */
export function quizOf(started: Quiz['started'], later: readonly (QuizEvent & Stamp)[]): Quiz {
  const quiz: Quiz = {
    flow: flowFor(started),
    started,
    events: [],
    conduct: started.conduct,
    items: started.items.map((planned, place) => newItem(planned, place + 1)),
    current: null,
    day: null,
    tooSoon: new Map(),
    note: null,
    stated: new Map(),
    ended: null,
    lastActiveAt: started.at,
  };
  if (started.conduct.prediction_declined) takePrediction(quiz, null);
  quiz.flow.afterEvent(quiz, started, undefined);
  for (const event of later) applyEvent(quiz, event);
  return quiz;
}

/** Applies one event to the quiz, in place: first the changes that all quizzes share, then the flow's `afterEvent`. */
export function applyEvent(quiz: Quiz, event: QuizEvent & Stamp): void {
  if (event.type === 'wording' || event.type === 'started') return;
  quiz.events.push(event);
  if (event.type === 'asked' || event.type === 'answered') quiz.lastActiveAt = event.at;
  let item: Item | undefined;
  if (event.type === 'reworded') reword(quiz, event);
  else if (event.type === 'voided' || event.type === 'dropped') item = takeOut(quiz, event);
  else if ('item' in event && event.type !== 'picked') {
    item = itemOf(quiz, event);
    if (item !== undefined) applyToItem(quiz, item, event);
  } else if (event.type === 'predicted') {
    takePrediction(quiz, event.prediction);
  } else if (event.type === 'dated') {
    quiz.day = event.day;
    quiz.tooSoon = new Map(event.too_soon.map(({ node, why }) => [node, why]));
  } else if (event.type === 'remarked') {
    quiz.note = event.note ?? quiz.note;
    for (const { node, confidence } of event.confidence) quiz.stated.set(node, confidence);
  } else if (event.type === 'finished' || event.type === 'abandoned') {
    quiz.ended = event.type;
  } else if (event.type === 'reopened') {
    quiz.ended = null;
  }
  quiz.flow.afterEvent(quiz, event, item);
}

type ItemEvent = Exclude<Extract<QuizEvent, { item: number }>, { type: 'reworded' | 'voided' | 'dropped' | 'picked' }>;

function reword(quiz: Quiz, { item: number, question, node }: EventOf<'reworded'>): void {
  for (const item of quiz.items)
    if (item.item === number) Object.assign(item, { question, unlogged: item.unlogged && [] });
  if (node && !quiz.started.nodes.some(({ id }) => id === node.id)) {
    quiz.started = { ...quiz.started, nodes: [...quiz.started.nodes, node] };
  }
}

/**
 * Marks a question's items as voided, and returns the first. A `voided` event takes the question with all its repeats;
 * a `dropped` event spares the items that have a verdict.
 */
function takeOut(quiz: Quiz, event: EventOf<'voided' | 'dropped'>): Item | undefined {
  const turns = quiz.items.filter(({ item, voided }) => item === event.item && !voided);
  const taken = event.type === 'voided' ? turns : turns.filter(({ attempts }) => !attempts[0]?.verdict);
  for (const turn of taken) turn.voided = event;
  const [first] = taken;
  if (first !== undefined && event.opens) {
    const number = quiz.items.reduce((most, { item }) => Math.max(most, item), quiz.started.items.length) + 1;
    const secondChance = first.secondChance || isVoidedMiss(first);
    quiz.items.splice(quiz.flow.placeOfReplacement(quiz, first), 0, { ...newItem(event.opens, number), secondChance });
  }
  return first;
}

function itemOf({ current, items }: Quiz, event: ItemEvent): Item | undefined {
  if (event.type !== 'asked' && current?.item === event.item) return current;
  return (
    items.find(({ item, asked, voided }) => item === event.item && !asked && !voided) ??
    items.find(({ item }) => item === event.item)
  );
}

function takePrediction(quiz: Quiz, prediction: number | null): void {
  quiz.prediction = prediction;
  quiz.conduct = prediction === null ? { ...quiz.started.conduct, confidence: 'sure' } : quiz.started.conduct;
}

function applyToItem(quiz: Quiz, item: Item, event: ItemEvent & Stamp): void {
  const attempt = item.attempts.at(-1);
  if (event.type === 'added') item.question = event.question;
  else if (event.type === 'hinted') item.hints += 1;
  else if (event.type === 'deferred') item.deferrals += 1;
  else if (event.type === 'asked') {
    item.asked = true;
    if (hasQuestion(item)) quiz.current = item;
  } else if (event.type === 'answered') {
    item.attempts.push({ text: event.text, confidence: event.confidence, revealed: false, missed: false });
  } else if (attempt !== undefined) applyToAttempt(attempt, event);
  else if (event.type === 'revealed') item.attempts.push({ text: '', revealed: true, missed: false });
}

function applyToAttempt(
  attempt: Attempt,
  event: EventOf<'reasoned' | 'confidence' | 'probed' | 'revealed' | 'verdict'> & Stamp,
): void {
  if (event.type === 'reasoned') attempt.reason = event.text;
  else if (event.type === 'confidence') attempt.confidence = event.confidence;
  else if (event.type === 'probed') attempt.probe = event.text;
  else if (event.type === 'revealed') {
    attempt.revealed = true;
    attempt.missed ||= event.missed === true;
  } else {
    attempt.revealed = true;
    attempt.missed ||= event.verdict !== 'correct' && event.by !== 'learner';
    attempt.verdict = event;
  }
}
