import type { Timings } from '../core/schedule/pace.ts';
import type { Answer } from './history.ts';

export interface RunningTimings extends Timings {
  latest: Pick<Answer, 'quiz' | 'at'> | null;
}

/** Enough for a steady median, and few enough that it follows a learner who gets quicker. */
const KEPT = 200;
/** Seconds. A quicker answer is a program's, and a slower one came after a break. */
const PLAUSIBLE = { least: 1, most: 900 };
/** The styles whose answers make up a topic's test. */
export const TEST_STYLES = ['standard', 'drill'];

export function noTimings(): RunningTimings {
  return { cards: [], answers: [], testSizes: [], latest: null };
}

/** An answer takes the time since the one before it, so reading the feedback counts too. */
export function timeAnswer(timings: RunningTimings, { quiz, at, style }: Answer): void {
  const { latest } = timings;
  timings.latest = { quiz, at };
  const times = style === 'review' ? timings.cards : TEST_STYLES.includes(style) ? timings.answers : null;
  if (times === null || latest?.quiz !== quiz) return;
  const seconds = (Date.parse(at) - Date.parse(latest.at)) / 1000;
  if (seconds >= PLAUSIBLE.least && seconds <= PLAUSIBLE.most) keep(times, seconds);
}

export function countTest(timings: RunningTimings, result: string | null): void {
  const questions = Number(String(result).split('/')[1]);
  if (questions > 0) keep(timings.testSizes, questions);
}

function keep(latest: number[], value: number): void {
  if (latest.push(value) > KEPT) latest.shift();
}
