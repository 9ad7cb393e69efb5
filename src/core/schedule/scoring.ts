import { LstackError } from '../errors.ts';
import { type Day, daysBetween, laterDay } from '../model/day.ts';
import { type Confidence, type Fields, isPlaced, type Status } from '../model/node.ts';
import { passes, type Result, shareCorrect } from '../model/result.ts';
import type { Scheduling } from '../model/settings.ts';
import { earlyReview, type NextReview, nextReview } from './scheduler.ts';

/** What an event does to a node. */
export interface Outcome {
  fields: Fields;
  /** Why a field changed, for its line in the preview. */
  reasons: Partial<Record<keyof Fields, string>>;
  /** Sentences for the learner, shown under the changed fields. */
  notes: string[];
}

export interface Test {
  result: Result;
  day: Day;
  confidence: Confidence | null;
  /** Why the test does not count toward status, as `whyNotDelayed` words it. Null if it counts. */
  tooSoon: string | null;
}

/** The answers of a node that the learner was shown outside the test. */
export interface KeysSeen {
  /** One entry for each key on each day. */
  days: readonly Day[];
  /** How many stored questions a test can draw on. */
  of: number;
}

/** A test is a retake once this many of its keys were seen. If the node has no more questions than this, one key is enough. */
export const KEYS_OF_A_RETAKE = 2;

const STEP_DOWN: Record<Status, Status> = {
  mastered: 'reviewing',
  reviewing: 'learning',
  learning: 'learning',
  new: 'learning',
};

/** Why a test does not count toward status: what happened too recently, and when. */
export interface TooSoon {
  what: 'studied' | 'tested' | 'keys_shown';
  on: Day;
  today: Day;
  min_days: number;
}

const WHAT_HAPPENED: Record<TooSoon['what'], string> = {
  studied: 'you studied it',
  tested: 'you were tested on it',
  keys_shown: 'you saw its answers',
};

/**
 * Why a test on `today` would not count. Null if the test is delayed, which means that it counts: at least
 * `delayed_min_days` have passed since the topic was studied or tested, or its answers were seen.
 */
export function tooSoonOf(
  { last_studied, last_tested }: Pick<Fields, 'last_studied' | 'last_tested'>,
  today: Day,
  { delayed_min_days: min_days }: Scheduling,
  keys: KeysSeen = { days: [], of: 0 },
): TooSoon | null {
  const isRecent = (then: Day | null): then is Day => then !== null && daysBetween(then, today) < min_days;
  if (isRecent(last_studied)) return { what: 'studied', on: last_studied, today, min_days };
  if (isRecent(last_tested)) return { what: 'tested', on: last_tested, today, min_days };
  const shown = keys.days.filter((then) => then <= today && isRecent(then));
  const latest = shown.reduce(laterDay, null);
  const isSmall = keys.of > 0 && keys.of <= KEYS_OF_A_RETAKE;
  if (latest === null || (shown.length < KEYS_OF_A_RETAKE && !isSmall)) return null;
  return { what: 'keys_shown', on: latest, today, min_days };
}

/** The reason as previews, replies and the evidence word it, such as "you studied it today". */
export function tooSoonInEnglish({ what, on, today, min_days }: TooSoon): string {
  if (on === today) return `${WHAT_HAPPENED[what]} today`;
  return `${WHAT_HAPPENED[what]} on ${on}, ${on > today ? 'which is later' : `less than ${min_days} days ago`}`;
}

/** `tooSoonOf`, in English. */
export function whyNotDelayed(...facts: Parameters<typeof tooSoonOf>): string | null {
  const reason = tooSoonOf(...facts);
  return reason && tooSoonInEnglish(reason);
}

/** The passes still needed, at least 1. A pass raises a status by one step, so a node that is not yet proven needs 2. */
export function passesToMastery({ status, passes_in_a_row }: Fields, scheduling: Scheduling): number {
  if (status === 'mastered') return 1;
  return Math.max(status === 'reviewing' ? 1 : 2, scheduling.mastered_after_passes - passes_in_a_row);
}

export function scoreTest(before: Fields, test: Test, scheduling: Scheduling): Outcome {
  const outcome = byTheTable(before, test, scheduling);
  return isPlaced(before) && passes(test.result, scheduling.pass_threshold) ? outcome : unplaced(outcome);
}

function byTheTable(before: Fields, test: Test, scheduling: Scheduling): Outcome {
  const recorded = recordTest(before, test);
  if (test.tooSoon !== null) {
    const note = `Recorded, but this doesn't count toward status because ${test.tooSoon}.`;
    return { fields: recorded, reasons: {}, notes: [note] };
  }
  const next = nextReview(before, test.result, test.day, scheduling);
  if (passes(test.result, scheduling.pass_threshold)) return delayedPass(recorded, next, scheduling);
  return { ...delayedFail(recorded, next, 'delayed fail'), notes: whyItFails(test.result, scheduling) };
}

/** Giving up always resets the ladder, but like any test it moves the status only when delayed. */
export function giveUp(before: Fields, test: Pick<Test, 'day' | 'tooSoon'>, scheduling: Scheduling): Outcome {
  const recorded = recordTest(before, { ...test, result: 'gave-up', confidence: null });
  if (test.tooSoon === null)
    return unplaced(delayedFail(recorded, nextReview(before, 'gave-up', test.day, scheduling), 'gave up'));
  const failed = delayedFail(recorded, earlyReview(before, test.day, scheduling), 'gave up');
  const note = `The status stays ${before.status} because ${test.tooSoon}.`;
  return unplaced({ ...failed, fields: { ...failed.fields, status: before.status }, notes: [note] });
}

/** Any fail ends a placing, even one that comes too soon to move the status. */
function unplaced(outcome: Outcome): Outcome {
  const { fields, reasons } = outcome;
  if (fields.placed === null) return outcome;
  return { ...outcome, fields: { ...fields, placed: null }, reasons: { ...reasons, placed: 'a fail ends a placing' } };
}

export function study(before: Fields, today: Day): Outcome {
  const fields: Fields = {
    ...before,
    status: before.status === 'new' ? 'learning' : before.status,
    last_studied: laterDay(before.last_studied, today),
    sessions: withSession(before.sessions, today),
  };
  return { fields, reasons: {}, notes: [] };
}

export function takeHint(before: Fields, today: Day, scheduling: Scheduling): Outcome {
  const soon = earlyReview(before, today, scheduling);
  const isFurtherOff = before.next_review !== null && before.next_review > soon.fields.next_review;
  return {
    fields: { ...before, hint_count: before.hint_count + 1, ...(isFurtherOff && soon.fields) },
    reasons: { next_review: `hint; ${soon.reason}` },
    notes: [],
  };
}

function recordTest(before: Fields, test: Test): Fields {
  if (before.last_tested !== null && test.day < before.last_tested) {
    const problem = `A test on ${test.day} is older than the topic's last one, on ${before.last_tested}`;
    throw new LstackError('refused', `${problem}. Check the date, or correct last_tested in the topic.`);
  }
  return {
    ...before,
    confidence: test.confidence ?? before.confidence,
    last_tested: test.day,
    last_result: test.result,
    sessions: withSession(before.sessions, test.day),
  };
}

function delayedPass(fields: Fields, next: NextReview, scheduling: Scheduling): Outcome {
  const passes_in_a_row = fields.passes_in_a_row + 1;
  const mastered =
    fields.status === 'mastered' ||
    (fields.status === 'reviewing' && passes_in_a_row >= scheduling.mastered_after_passes);
  return {
    fields: { ...fields, status: mastered ? 'mastered' : 'reviewing', passes_in_a_row, ...next.fields },
    reasons: { next_review: `delayed pass; ${next.reason}` },
    notes: [],
  };
}

function delayedFail(fields: Fields, next: NextReview, label: string): Outcome {
  return {
    fields: { ...fields, status: STEP_DOWN[fields.status], passes_in_a_row: 0, ...next.fields },
    reasons: { next_review: `${label}; ${next.reason}` },
    notes: [],
  };
}

function whyItFails(result: Result, { pass_threshold }: Scheduling): string[] {
  if (!result.includes('/')) return [];
  // Cut, not rounded: 2/3 must not be shown as the 0.67 that it misses.
  const share = Math.floor(shareCorrect(result) * 1000 + 1e-9) / 1000;
  return [`${result} is ${share}, below the pass threshold of ${pass_threshold}, so it is a fail.`];
}

function withSession(sessions: readonly Day[], today: Day): readonly Day[] {
  if (sessions.includes(today)) return sessions;
  const after = sessions.findLastIndex((session) => session < today) + 1;
  return sessions.toSpliced(after, 0, today);
}
