import { type Day, daysBetween } from '../../core/model/day.ts';
import { isProven } from '../../core/model/node.ts';
import type { QuizEvent } from '../../core/model/quiz-event.ts';
import { readHedges } from '../marking/hedges.ts';
import { readTruthAnswer } from '../marking/truth.ts';
import { type AskableItem, type Attempt, hasQuestion, type Item, liveItems, nodeOf, type Quiz } from './state.ts';

/** What the quiz is waiting for. */
export type Phase = Waiting & {
  /** On a paper that has not been handed in. */
  secondsLeft?: number;
};

type Waiting =
  | { name: 'slots'; open: Item[] }
  | { name: 'prediction' }
  | { name: 'ready'; item: AskableItem }
  | { name: 'question'; item: AskableItem }
  | { name: 'reason' | 'confidence' | 'probe' | 'judging' | 'retry'; item: AskableItem; attempt: Attempt }
  | { name: 'done' | 'time_up' | 'expired' | 'finished' | 'abandoned' };

/** Decides which events a request adds to a quiz, or refuses it. */
export type Step = (quiz: Quiz, phase: Phase) => QuizEvent[];

export interface Clock {
  now: Date;
  today: Day;
}

const IDLE_MS = 6 * 3_600_000;
/** For an answer that was sent as the clock ran out. */
const GRACE_SECONDS = 5;

export function phaseOf(quiz: Quiz, clock: Clock): Phase {
  if (quiz.ended !== null) return { name: quiz.ended };
  const phase = phaseWhileOpen(quiz);
  if (quiz.paper?.isHandedIn === false) {
    const { minutes, begunAt } = quiz.paper;
    const left = minutes * 60 - (begunAt === null ? 0 : (clock.now.getTime() - Date.parse(begunAt)) / 1000);
    const isUp = left < -GRACE_SECONDS || hasExpired(quiz, clock);
    return isUp ? { name: 'time_up', secondsLeft: 0 } : { ...phase, secondsLeft: Math.max(0, Math.ceil(left)) };
  }
  return hasExpired(quiz, clock) && !awaitsVerdict(quiz, phase) ? { name: 'expired' } : phase;
}

/** A quiz neither ends nor expires between an answer and its verdict: that would be a way to drop a miss. A review scores nothing. */
export function awaitsVerdict({ conduct }: Quiz, phase: Phase): boolean {
  return !conduct.review && 'attempt' in phase && phase.name !== 'retry';
}

export function phaseWhileOpen(quiz: Quiz): Phase {
  if (quiz.paper !== null) return phaseOfPaper(quiz);
  const underWay = quiz.current === null || quiz.current.voided ? null : phaseOfItem(quiz, quiz.current);
  if (underWay !== null) return underWay;
  const waiting = liveItems(quiz).filter((item) => !item.asked);
  const open = waiting.filter((item) => !hasQuestion(item));
  if (open.length > 0) return { name: 'slots', open };
  if (quiz.conduct.prediction && quiz.prediction === undefined) return { name: 'prediction' };
  const item = waiting.find(hasQuestion);
  return item === undefined ? { name: 'done' } : { name: 'ready', item };
}

/** Each question in turn, then once more those that were left blank. */
function phaseOfPaper(quiz: Quiz): Phase {
  const { current, paper } = quiz;
  const attempt = current?.attempts.at(-1);
  if (paper?.isHandedIn) {
    return current && attempt && !attempt.verdict ? { name: 'judging', item: current, attempt } : { name: 'done' };
  }
  if (current !== null) return { name: 'question', item: current };
  const blank = liveItems(quiz)
    .filter(hasQuestion)
    .filter(({ attempts }) => attempts.length === 0);
  const item = blank.find(({ deferrals }) => deferrals === 0) ?? blank.find(({ deferrals }) => deferrals === 1);
  return item === undefined ? { name: 'done' } : { name: 'ready', item };
}

/** Null once the item is settled. */
function phaseOfItem(quiz: Quiz, item: AskableItem): Phase | null {
  const attempt = item.attempts.at(-1);
  if (attempt === undefined) return { name: 'question', item };
  if (attempt.verdict !== undefined) {
    const missed = attempt.verdict.verdict === 'incorrect' || attempt.verdict.verdict === 'partial';
    return missed && quiz.conduct.retry ? { name: 'retry', item, attempt } : null;
  }
  if (attempt.revealed) return { name: 'judging', item, attempt };
  if (lacksReason(quiz, item, attempt)) return { name: 'reason', item, attempt };
  const asksConfidence = quiz.conduct.confidence === 'scale' || quiz.conduct.confidence === 'sure';
  if (asksConfidence && attempt.confidence === undefined) return { name: 'confidence', item, attempt };
  return { name: 'probe', item, attempt };
}

export function mayProbe(quiz: Quiz, item: AskableItem, attempt: Attempt): boolean {
  const status = nodeOf(quiz, item)?.status ?? 'new';
  return quiz.conduct.probe && isProven(status) && attempt.probe === undefined;
}

/** Of the answer given last. A cause is asked for, but nothing waits on it. */
export function lacksCause({ conduct, current }: Quiz): boolean {
  const answer = current?.voided ? undefined : current?.attempts.at(-1)?.verdict;
  const missed = answer?.verdict === 'incorrect' || answer?.verdict === 'partial';
  return conduct.cause === true && missed && answer.cause === undefined;
}

function lacksReason(quiz: Quiz, { question }: AskableItem, attempt: Attempt): boolean {
  if (!quiz.conduct.reason_for_true_false || question.type !== 'true_false') return false;
  if (attempt.reason !== undefined) return false;
  // A hedge, or "because" with nothing after it, does not count as a reason. An answer with no clear verdict goes to the judge as it is.
  const said = readTruthAnswer(readHedges(attempt.text, '').bare);
  return said !== null && !/[\p{L}\p{N}]/u.test(said.reason.replace(/^(?:because|since|as|因为)/i, ''));
}

/** A rule can pass the verdict of a true or false, but only a judge can tell whether its reason holds. */
export function hasReasonToCheck({ conduct, current }: Quiz): boolean {
  if (!conduct.reason_for_true_false || current?.question.type !== 'true_false' || current.voided) return false;
  const answer = current.attempts.at(-1)?.verdict;
  return answer?.verdict === 'correct' && answer.by === 'rule';
}

/** Whether the next question can follow unasked. It ends the chance to mark the last one, and starts a paper's clock. */
export function mayGoOn(quiz: Quiz): boolean {
  if (quiz.paper !== null) return quiz.paper.begunAt !== null;
  return quiz.current === null ? quiz.started.offer === undefined : !lacksCause(quiz) && !hasReasonToCheck(quiz);
}

/** A quiz may run past midnight. After a night's sleep it would be another test, on another day. */
export function hasExpired({ day, lastActiveAt }: Quiz, { now, today }: Clock): boolean {
  if (day === null || today <= day) return false;
  return daysBetween(day, today) > 1 || now.getTime() - Date.parse(lastActiveAt) >= IDLE_MS;
}
