import { addDays, type Day, daysBetween, laterDay } from './day.ts';
import { LstackError } from './errors.ts';
import type { Confidence, Fields, Status } from './node.ts';
import { passes, type Result, shareCorrect } from './result.ts';
import type { Scheduling } from './settings.ts';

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
  /** From `whyNotDelayed`. */
  tooSoon: string | null;
}

/** Seeing one key may be chance. After this many, a test is a retake. */
const KEYS_OF_A_RETAKE = 2;

const STEP_DOWN: Record<Status, Status> = {
  mastered: 'reviewing',
  reviewing: 'learning',
  learning: 'learning',
  new: 'learning',
};

/** The days until a question or node comes back, after so many passes in a row. */
export function rung(passesInARow: number, { ladder_days }: Scheduling): { index: number; days: number } {
  const index = Math.min(passesInARow, ladder_days.length - 1);
  return { index, days: ladder_days[index] ?? ladder_days[0] };
}

/**
 * Null when a test on `today` counts toward status, else the reason: "you studied it today".
 * `keysShown` has a day for each of the node's keys that other quizzes showed.
 */
export function whyNotDelayed(
  fields: Pick<Fields, 'last_studied' | 'last_tested'>,
  today: Day,
  { delayed_min_days }: Scheduling,
  keysShown: readonly Day[] = [],
): string | null {
  const isRecent = (then: Day | null): then is Day => then !== null && daysBetween(then, today) < delayed_min_days;
  const when = (then: Day): string => {
    if (then === today) return 'today';
    return then > today ? `on ${then}, which is later` : `on ${then}, less than ${delayed_min_days} days ago`;
  };
  if (isRecent(fields.last_studied)) return `you studied it ${when(fields.last_studied)}`;
  if (isRecent(fields.last_tested)) return `you were tested on it ${when(fields.last_tested)}`;
  const shown = keysShown.filter((then) => then <= today && isRecent(then));
  const latest = shown.reduce(laterDay, null);
  if (latest === null || shown.length < KEYS_OF_A_RETAKE) return null;
  return `another quiz showed you its answers ${when(latest)}`;
}

export function scoreTest(before: Fields, test: Test, scheduling: Scheduling): Outcome {
  const recorded = recordTest(before, test);
  if (test.tooSoon !== null) {
    const note = `Recorded, but this doesn't count toward status because ${test.tooSoon}.`;
    return { fields: recorded, reasons: {}, notes: [note] };
  }
  if (passes(test.result, scheduling.pass_threshold)) return delayedPass(recorded, test.day, scheduling);
  return { ...delayedFail(recorded, test.day, scheduling, 'delayed fail'), notes: whyItFails(test.result, scheduling) };
}

/** Giving up always resets the ladder, but like any test it moves the status only when delayed. */
export function giveUp(before: Fields, test: Pick<Test, 'day' | 'tooSoon'>, scheduling: Scheduling): Outcome {
  const recorded = recordTest(before, { ...test, result: 'gave-up', confidence: null });
  const failed = delayedFail(recorded, test.day, scheduling, 'gave up');
  if (test.tooSoon === null) return failed;
  const note = `The status stays ${before.status} because ${test.tooSoon}.`;
  return { ...failed, fields: { ...failed.fields, status: before.status }, notes: [note] };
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
  const soon = addDays(today, scheduling.ladder_days[0]);
  const next_review = before.next_review !== null && before.next_review > soon ? soon : before.next_review;
  return {
    fields: { ...before, hint_count: before.hint_count + 1, next_review },
    reasons: { next_review: `hint; ${describeRung(0, scheduling)}` },
    notes: [],
  };
}

function recordTest(before: Fields, test: Test): Fields {
  if (before.last_tested !== null && test.day < before.last_tested) {
    const problem = `A test on ${test.day} is older than the node's last one, on ${before.last_tested}`;
    throw new LstackError('refused', `${problem}. Check the date, or correct last_tested in the node.`);
  }
  return {
    ...before,
    confidence: test.confidence ?? before.confidence,
    last_tested: test.day,
    last_result: test.result,
    sessions: withSession(before.sessions, test.day),
  };
}

function delayedPass(fields: Fields, today: Day, scheduling: Scheduling): Outcome {
  const passes_in_a_row = fields.passes_in_a_row + 1;
  const mastered =
    fields.status === 'mastered' ||
    (fields.status === 'reviewing' && passes_in_a_row >= scheduling.mastered_after_passes);
  const next_review = addDays(today, rung(passes_in_a_row, scheduling).days);
  return {
    fields: { ...fields, status: mastered ? 'mastered' : 'reviewing', passes_in_a_row, next_review },
    reasons: { next_review: `delayed pass; ${describeRung(passes_in_a_row, scheduling)}` },
    notes: [],
  };
}

function delayedFail(fields: Fields, today: Day, scheduling: Scheduling, label: string): Outcome {
  const next_review = addDays(today, scheduling.ladder_days[0]);
  return {
    fields: { ...fields, status: STEP_DOWN[fields.status], passes_in_a_row: 0, next_review },
    reasons: { next_review: `${label}; ${describeRung(0, scheduling)}` },
    notes: [],
  };
}

function describeRung(passesInARow: number, scheduling: Scheduling): string {
  const { index, days } = rung(passesInARow, scheduling);
  return `ladder_days[${index}] = +${days} ${days === 1 ? 'day' : 'days'}`;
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
