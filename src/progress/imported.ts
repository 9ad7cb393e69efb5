import type { Day } from '../core/model/day.ts';
import type { Imported, PastSchedule, Stamp } from '../core/model/event.ts';
import { countConcept } from './achievements.ts';
import { afterRating, memoryOfSchedule } from './card-memory.ts';
import { countKey } from './keys-shown.ts';
import { totalsOfNode } from './quizzes.ts';
import { studyDayOf } from './study-days.ts';
import type { Totals } from './totals.ts';

/** What counts as one first attempt. An undated one is given the earliest day that is known of its question. */
interface Attempt {
  day: Day;
  isDated: boolean;
  correct: boolean;
}

/** Another tool's reviews earn no XP, and leave accuracy, answer streaks and calibration alone. */
export function addImported(totals: Totals, event: Imported & Stamp): void {
  const { node, question } = event;
  const attempts = attemptsIn(event);
  const ofNode = totalsOfNode(totals.nodes, node);
  for (const { day, isDated, correct } of attempts) {
    ofNode.total += 1;
    ofNode.correct += Number(correct);
    if (correct) countConcept(totals.achievements, node);
    if (!isDated) continue;
    const ofDay = studyDayOf(totals.days, day);
    ofDay.answers += 1;
    ofDay.correct += Number(correct);
  }
  if (question === null) return;
  // What is known of the question already is more recent than any earlier review.
  const knownUntil = totals.cards.get(question)?.lastAsked ?? '';
  const later = attempts.filter(({ day }) => day > knownUntil);
  for (const attempt of later) addAttempt(totals, event, question, attempt);
  const last = later.at(-1);
  if (last?.isDated) countKey(totals.keys, node, last.day);
  if (event.schedule !== undefined) takeSchedule(totals, question, event.schedule, event.day);
  if (totals.cards.has(question) && !totals.answered.has(question))
    totals.answered.set(question, { node, turn: 0, countedOn: null });
}

function addAttempt({ cards, mistakes }: Totals, event: Imported, question: string, { day, correct }: Attempt): void {
  // Without a schedule, all that is known of a review is whether it was right.
  if (event.schedule === undefined)
    cards.set(question, afterRating(cards.get(question), day, correct ? 'good' : 'again'));
  const earlier = mistakes.get(question);
  if (correct) mistakes.delete(question);
  else {
    mistakes.set(question, {
      question,
      node: event.node,
      prompt: earlier?.prompt ?? String(event.prompt ?? ''),
      opened: earlier?.opened ?? day,
      last_missed: day,
      misses: (earlier?.misses ?? 0) + 1,
      quiz: null,
      item: null,
      cause: earlier?.cause ?? null,
    });
  }
}

/** The other tool's schedule holds, unless the question was answered here since its last review there. */
function takeSchedule(totals: Totals, question: string, schedule: PastSchedule, importedOn: Day): void {
  const { cards, suspended, mistakes, answered } = totals;
  if (schedule.suspended) suspended.add(question);
  const own = cards.get(question);
  const memory = memoryOfSchedule(schedule, importedOn);
  if (own?.askedIn !== undefined && own.lastAsked >= (memory?.lastAsked ?? '')) return;
  if (memory !== undefined) cards.set(question, memory);
  else for (const known of [cards, mistakes, answered]) known.delete(question);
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
