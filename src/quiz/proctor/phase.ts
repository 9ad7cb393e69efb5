import { type Day, daysBetween } from '../../core/model/day.ts';
import { isProven } from '../../core/model/node.ts';
import { readHedges } from '../marking/hedges.ts';
import { readTruthAnswer } from '../marking/truth.ts';
import {
  type AskableItem,
  type Attempt,
  hasQuestion,
  type Item,
  liveItems,
  nodeOf,
  openSlots,
  type QuizState,
} from './state.ts';

/** What the quiz is waiting for. */
export type Phase = Waiting & {
  /** Set only while a clock limits the quiz. */
  secondsLeft?: number;
};

type Waiting =
  | { name: 'slots'; open: Item[] }
  | { name: 'prediction' }
  | { name: 'ready'; item: AskableItem }
  | { name: 'question'; item: AskableItem }
  | { name: 'reason' | 'confidence' | 'probe' | 'judging' | 'retry'; item: AskableItem; attempt: Attempt }
  | { name: 'done' | 'time_up' | 'expired' | 'finished' | 'abandoned' };

export interface Clock {
  now: Date;
  today: Day;
}

/** After the quiz's day has ended, a pause this long makes the quiz expire. */
const IDLE_MS = 6 * 3_600_000;

/** The phases of questions that are asked, answered and marked one at a time. */
export function phaseInTurn(quiz: QuizState): Phase {
  const underWay = quiz.current === null || quiz.current.voided ? null : phaseOfItem(quiz, quiz.current);
  if (underWay !== null) return underWay;
  const open = openSlots(quiz);
  if (open.length > 0) return { name: 'slots', open };
  if (quiz.conduct.prediction && quiz.prediction === undefined) return { name: 'prediction' };
  const item = liveItems(quiz)
    .filter(hasQuestion)
    .find(({ asked }) => !asked);
  return item === undefined ? { name: 'done' } : { name: 'ready', item };
}

/** The slots that can be filled now. A void can open one while another question is under way. */
export function slotsToFill(quiz: QuizState, phase: Phase): Item[] {
  return phase.name === 'slots' || 'item' in phase ? openSlots(quiz) : [];
}

/** Null once the item is settled. */
function phaseOfItem(quiz: QuizState, item: AskableItem): Phase | null {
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

/** A probe asks once whether the learner misread the question. Only a miss on a proven node gets one. */
export function mayProbe(quiz: QuizState, item: AskableItem, attempt: Attempt): boolean {
  const status = nodeOf(quiz, item)?.status ?? 'new';
  return quiz.conduct.probe && isProven(status) && attempt.probe === undefined;
}

/** Whether the latest answer is a miss that the judge should give a cause. The quiz goes on without one too. */
export function lacksCause({ conduct, current }: QuizState): boolean {
  const answer = current?.voided ? undefined : current?.attempts.at(-1)?.verdict;
  const missed = answer?.verdict === 'incorrect' || answer?.verdict === 'partial';
  return conduct.cause === true && missed && answer.cause === undefined;
}

function lacksReason(quiz: QuizState, { question }: AskableItem, attempt: Attempt): boolean {
  if (!quiz.conduct.reason_for_true_false || question.type !== 'true_false') return false;
  if (attempt.reason !== undefined) return false;
  // A hedge, or "because" with nothing after it, does not count as a reason. An answer with no clear verdict goes to the judge as it is.
  const said = readTruthAnswer(readHedges(attempt.text, '').bare);
  return said !== null && !/[\p{L}\p{N}]/u.test(said.reason.replace(/^(?:because|since|as|因为)/i, ''));
}

/** A rule can mark a true-or-false answer correct, but only a judge can tell whether the learner's reason holds. */
export function hasReasonToCheck({ conduct, current }: QuizState): boolean {
  if (!conduct.reason_for_true_false || current?.question.type !== 'true_false' || current.voided) return false;
  const answer = current.attempts.at(-1)?.verdict;
  return answer?.verdict === 'correct' && answer.by === 'rule';
}

/** A quiz may run past midnight, but not go on after a night's sleep: that would be another test, on another day. */
export function hasExpired({ day, lastActiveAt }: QuizState, { now, today }: Clock): boolean {
  if (day === null || today <= day) return false;
  return daysBetween(day, today) > 1 || now.getTime() - Date.parse(lastActiveAt) >= IDLE_MS;
}
