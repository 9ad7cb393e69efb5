import type { Day } from '../../core/model/day.ts';
import type { Stamp } from '../../core/model/event.ts';
import type { Confidence } from '../../core/model/node.ts';
import type { Question } from '../../core/model/question.ts';
import type { Conduct, EventOf, Planned, QuizEvent, QuizNode, Sureness } from '../../core/model/quiz-event.ts';
import type { KeysSeen } from '../../core/schedule/scoring.ts';
import { type Answer, isMiss } from '../../progress/history.ts';

export interface Attempt {
  text: string;
  reason?: string;
  confidence?: Sureness;
  probe?: string;
  revealed: boolean;
  /** A rule or the agent has marked it a miss, so it can never become correct. */
  missed: boolean;
  verdict?: Answer;
}

export interface Item extends Planned {
  /** Fixed for the whole quiz. The number that the learner sees skips voided items. */
  item: number;
  /** Above 0 for a card that a review asks again after a miss. It keeps the number of its item. */
  repeat: number;
  asked: boolean;
  hints: number;
  /** How often it was left for later, on a paper. */
  deferrals: number;
  attempts: Attempt[];
  /** It no longer counts: it was voided, or its card was deleted or set aside. */
  voided?: Pick<EventOf<'voided'>, 'reason' | 'opens'>;
}

export type AskableItem = Item & { question: Question };

/** Everything known of one quiz: a fold over its evidence file. */
export interface Quiz {
  started: EventOf<'started'> & Stamp;
  conduct: Conduct;
  /** In the order of asking, voided ones included. */
  items: Item[];
  /** The item asked last. On a paper, the one that is open or being judged. */
  current: AskableItem | null;
  /** Undefined until the learner has answered the request for one; null if they declined. */
  prediction?: number | null;
  /** Null until the first answer. */
  day: Day | null;
  /** Why a node's test does not count, by node id. */
  tooSoon: Map<string, string>;
  note: string | null;
  /** Confidence stated for a whole node when finishing. */
  stated: Map<string, Confidence>;
  ended: 'finished' | 'abandoned' | null;
  /** When a question was last put or answered. Judging an answer does not keep a quiz alive. */
  lastActiveAt: string;
  /** Null unless it is a paper. Its clock starts with the first question. */
  paper: { minutes: number; begunAt: string | null; isHandedIn: boolean } | null;
}

export function quizOf(started: Quiz['started'], later: readonly (QuizEvent & Stamp)[]): Quiz {
  const quiz: Quiz = {
    started,
    conduct: started.conduct,
    items: started.items.map((planned, place) => newItem(planned, place + 1)),
    current: null,
    // A review is chosen for one day, and has no test whose delay the first answer would decide.
    day: started.conduct.review ? started.day : null,
    tooSoon: new Map(),
    note: null,
    stated: new Map(),
    ended: null,
    lastActiveAt: started.at,
    paper:
      started.conduct.minutes === undefined
        ? null
        : { minutes: started.conduct.minutes, begunAt: null, isHandedIn: false },
  };
  if (started.conduct.prediction_declined) takePrediction(quiz, null);
  for (const event of later) applyEvent(quiz, event);
  return quiz;
}

/** Moves the quiz on by one event, in place. */
export function applyEvent(quiz: Quiz, event: QuizEvent & Stamp): void {
  if (event.type === 'asked' || event.type === 'answered') quiz.lastActiveAt = event.at;
  if (event.type === 'reworded') reword(quiz, event);
  else if (event.type === 'voided' || event.type === 'dropped') strike(quiz, event);
  else if ('item' in event) {
    const item = itemOf(quiz, event);
    if (item !== undefined && quiz.paper !== null) applyToPaper(quiz, quiz.paper, item, event);
    if (item !== undefined) applyToItem(quiz, item, event);
  } else if (event.type === 'handed_in' && quiz.paper !== null) {
    quiz.paper.isHandedIn = true;
    quiz.current = null;
  } else if (event.type === 'taken_back') {
    takeBack(quiz);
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
  }
}

type ItemEvent = Exclude<Extract<QuizEvent, { item: number }>, { type: 'reworded' | 'voided' | 'dropped' }>;

function reword(quiz: Quiz, { item: number, question, node }: EventOf<'reworded'>): void {
  for (const item of quiz.items)
    if (item.item === number) Object.assign(item, { question, unlogged: item.unlogged && [] });
  if (node && !quiz.started.nodes.some(({ id }) => id === node.id)) {
    quiz.started = { ...quiz.started, nodes: [...quiz.started.nodes, node] };
  }
}

/** A void takes a question out with all its verdicts. A drop takes out only the turns that have none. */
function strike(quiz: Quiz, event: EventOf<'voided' | 'dropped'>): void {
  const turns = quiz.items.filter(({ item, voided }) => item === event.item && !voided);
  const struck = event.type === 'voided' ? turns : turns.filter(({ attempts }) => !attempts[0]?.verdict);
  const [first] = struck;
  if (first === undefined) return;
  for (const turn of struck) turn.voided = event;
  if (quiz.paper !== null && struck.some((turn) => turn === quiz.current)) quiz.current = null;
  const number = quiz.items.reduce((most, { item }) => Math.max(most, item), 0) + 1;
  if (event.opens) quiz.items.splice(placeOfReplacement(quiz, first), 0, newItem(event.opens, number));
}

function itemOf({ current, items }: Quiz, event: ItemEvent): Item | undefined {
  if (event.type !== 'asked' && current?.item === event.item) return current;
  return (
    items.find(({ item, asked, voided }) => item === event.item && !asked && !voided) ??
    items.find(({ item }) => item === event.item)
  );
}

/** Cards between a miss and its return. */
const CARDS_BETWEEN = 4;
const MOST_REPEATS = 3;

/** After a card's grade has changed, it comes back only if that is a miss. */
function planRepeat(quiz: Quiz, card: Item): void {
  const after = quiz.items.indexOf(card) + 1;
  const planned = quiz.items.slice(after, after + CARDS_BETWEEN + 1).findIndex(({ item }) => item === card.item);
  if (planned >= 0) quiz.items.splice(after + planned, 1);
  const verdict = card.attempts.at(-1)?.verdict?.verdict;
  if (verdict === undefined || !isMiss(verdict) || card.voided || card.repeat >= MOST_REPEATS) return;
  quiz.items.splice(after + CARDS_BETWEEN, 0, { ...newItem(card, card.item), repeat: card.repeat + 1 });
}

/** The card whose grade was given last. */
export function lastGraded({ items }: Quiz): AskableItem | undefined {
  return items.filter(hasQuestion).findLast(({ attempts, voided }) => !voided && attempts.at(-1)?.verdict);
}

function takeBack(quiz: Quiz): void {
  const card = lastGraded(quiz);
  const attempt = card?.attempts.at(-1);
  if (card === undefined || attempt === undefined) return;
  const shownSince = quiz.current;
  if (shownSince !== null && shownSince !== card && !shownSince.voided) {
    Object.assign(shownSince, { asked: false, attempts: [] });
  }
  Object.assign(attempt, { verdict: undefined, missed: false });
  quiz.current = card;
  planRepeat(quiz, card);
}

/** What a paper does beside the usual: a new answer takes the place of the old, and closes the question. */
function applyToPaper(
  quiz: Quiz,
  paper: NonNullable<Quiz['paper']>,
  item: Item,
  { type, at }: QuizEvent & Stamp,
): void {
  if (type === 'asked') paper.begunAt ??= at;
  if (type === 'answered') item.attempts = [];
  if (type === 'answered' || type === 'deferred') quiz.current = null;
  if (type === 'revealed' && hasQuestion(item)) quiz.current = item;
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
  if (quiz.conduct.review && event.type === 'verdict') planRepeat(quiz, item);
}

/**
 * Where a replacement goes: next, or in a review a few cards later. A drill puts it between two other nodes' questions.
 * On a paper it takes the place of the voided question.
 */
function placeOfReplacement({ items, conduct, paper }: Quiz, voided: Item): number {
  const next = Math.max(items.indexOf(voided), paper ? 0 : items.findLastIndex(({ asked }) => asked)) + 1;
  if (conduct.review) return next + CARDS_BETWEEN;
  if (!conduct.hide_node) return next;
  const isOther = (item: Item | undefined): boolean => item === undefined || nodeIdOf(item) !== nodeIdOf(voided);
  const before = items.findIndex((item, place) => place >= next && isOther(item) && isOther(items[place + 1]));
  return before < 0 ? next : before + 1;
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

function newItem({ question, slot, parallel, unlogged }: Planned, item: number): Item {
  return { question, slot, parallel, unlogged, item, repeat: 0, asked: false, hints: 0, deferrals: 0, attempts: [] };
}

export function hasQuestion(item: Item): item is AskableItem {
  return item.question !== undefined;
}

export function liveItems(quiz: Quiz): Item[] {
  return quiz.items.filter((item) => item.voided === undefined);
}

export function nodeIdOf({ question, slot }: Planned): string | null {
  return question?.node ?? slot?.node ?? null;
}

export function nodeOf(quiz: Quiz, item: Planned): QuizNode | undefined {
  const id = nodeIdOf(item);
  return quiz.started.nodes.find((node) => node.id === id);
}

/** As of the quiz's start. */
export function keysSeen({ keys_shown, stored }: QuizNode): KeysSeen {
  return { days: keys_shown, of: stored };
}

/** The name of the preference that is `none` while the learner would rather not be asked to predict. */
export const PREDICTING = 'prediction';
