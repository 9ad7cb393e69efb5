import type { Day } from '../core/model/day.ts';
import { daysBetween } from '../core/model/day.ts';
import type { Imported, Stamp } from '../core/model/event.ts';
import { countConcept } from './achievements.ts';
import { memoryOfSchedule } from './card-memory.ts';
import { countKey } from './keys-shown.ts';
import { totalsOfNode } from './quizzes.ts';
import { studyDayOf } from './study-days.ts';
import type { RawTotals } from './totals.ts';

/** An answer seen in the other tool more than this many days before the import does not keep a test from counting. */
const RECENT_DAYS = 30;

/** Imported reviews that count as one first attempt. An undated attempt gets its question's earliest known day. */
interface Attempt {
  day: Day;
  isDated: boolean;
  correct: boolean;
}

/** Another tool's reviews earn no XP, and leave accuracy, answer streaks and calibration alone. */
export function addImported(totals: RawTotals, event: Imported & Stamp): void {
  const { node, question, schedule, day } = event;
  const attempts = attemptsIn(event);
  const ofNode = totalsOfNode(totals.nodes, node);
  for (const { day, isDated, correct } of attempts) {
    ofNode.total += 1;
    ofNode.correct += Number(correct);
    if (schedule) {
      ofNode.importedReviews.total += 1;
      ofNode.importedReviews.correct += Number(correct);
    }
    if (correct) countConcept(totals.achievements, node);
    if (!isDated) continue;
    const ofDay = studyDayOf(totals.days, day);
    ofDay.answers += 1;
    ofDay.correct += Number(correct);
  }
  if (question === null) return;
  const record = totals.cards.get(question);
  const last = attempts.at(-1);
  const isRecent =
    last?.isDated && last.day > (record?.memory?.lastAsked ?? '') && daysBetween(last.day, day) <= RECENT_DAYS;
  if (isRecent) countKey(totals.keys, node, last.day);
  // With a schedule, reviews only decide whether a mistake is open. Those before the last right one cannot matter.
  const kept = schedule
    ? attempts.slice(
        Math.max(
          0,
          attempts.findLastIndex(({ correct }) => correct),
        ),
      )
    : attempts;
  totals.cards.add(question, {
    kind: 'imported',
    day,
    at: Date.parse(event.at),
    fingerprint: '',
    node,
    prompt: event.prompt && String(event.prompt),
    attempts: kept.map((attempt) => [attempt.day, attempt.correct]),
    ...(schedule && {
      memory: memoryOfSchedule(schedule, day) ?? null,
      suspended: event.still_suspended ? undefined : schedule.suspended,
    }),
  });
}

/** A question's reviews on one day are one attempt, and a miss if any was. None can be later than the import. */
function attemptsIn({ reviews, question, day: importedOn }: Imported & Stamp): Attempt[] {
  const earliest = reviews.find(([day]) => day !== null)?.[0] ?? importedOn;
  const attempts: Attempt[] = [];
  for (const [given, , correct] of reviews) {
    const isDated = given !== null;
    const day = (given ?? earliest) < importedOn ? (given ?? earliest) : importedOn;
    const last = attempts.at(-1);
    if (question !== null && isDated && last?.isDated && last.day === day) last.correct &&= correct;
    else attempts.push({ day, isDated, correct });
  }
  return attempts;
}
