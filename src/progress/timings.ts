import type { Timings } from '../core/schedule/pace.ts';
import type { Answer } from './history.ts';

export interface RunningTimings extends Timings {
  latest: Pick<Answer, 'quiz' | 'at'> | null;
  /** The time spent in all reviews. */
  reviewSeconds: number;
}

/** How many of the latest values are kept: enough for a steady median, few enough to follow a learner who speeds up. */
const KEPT = 200;
/** The seconds that a timed answer may take. A quicker answer is a program's, and a slower one came after a break. */
const PLAUSIBLE = { least: 1, most: 900 };
/** Seconds. As in Anki, a longer answer adds only this much to the time spent. */
const LONGEST_CARD = 60;
/** The styles whose answers make up a topic's test. */
export const TEST_STYLES = ['standard', 'drill'];

export function noTimings(): RunningTimings {
  return { cards: [], answers: [], testSizes: [], latest: null, reviewSeconds: 0 };
}

/** Times an answer from the previous answer in the same quiz, so that reading the feedback counts too. */
export function timeAnswer(timings: RunningTimings, { quiz, at, style }: Answer): void {
  const { latest } = timings;
  timings.latest = { quiz, at };
  const times = style === 'review' ? timings.cards : TEST_STYLES.includes(style) ? timings.answers : null;
  if (times === null || latest?.quiz !== quiz) return;
  const seconds = (Date.parse(at) - Date.parse(latest.at)) / 1000;
  if (style === 'review' && seconds > 0) timings.reviewSeconds += Math.min(seconds, LONGEST_CARD);
  if (seconds >= PLAUSIBLE.least && seconds <= PLAUSIBLE.most) keep(times, seconds);
}

export function countTest(timings: RunningTimings, result: string | null): void {
  const questions = Number(String(result).split('/')[1]);
  if (questions > 0) keep(timings.testSizes, questions);
}

function keep(latest: number[], value: number): void {
  if (latest.push(value) > KEPT) latest.shift();
}
