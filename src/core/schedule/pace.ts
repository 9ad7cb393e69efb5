/** How long the learner takes. */
export interface Pace {
  cardSeconds: number;
  /** The minutes that the test of one topic takes. */
  testMinutes: number;
}

/** The latest times from one answer to the next, in seconds, and the latest tests' numbers of questions. */
export interface Timings {
  cards: number[];
  answers: number[];
  testSizes: number[];
}

export const USUAL_PACE: Pace = { cardSeconds: 10, testMinutes: 10 };

/** With fewer timed answers than this, the median is unreliable and `USUAL_PACE` is used. */
const FEWEST_TIMED = 20;

export function paceOf({ cards, answers, testSizes }: Timings): Pace {
  const isTestTimed = answers.length >= FEWEST_TIMED && testSizes.length > 0;
  return {
    cardSeconds: cards.length < FEWEST_TIMED ? USUAL_PACE.cardSeconds : within(3, 60, median(cards)),
    testMinutes: isTestTimed ? within(2, 20, (median(answers) * median(testSizes)) / 60) : USUAL_PACE.testMinutes,
  };
}

export function minutesForCards(cards: number, { cardSeconds }: Pace): number {
  return Math.ceil((cards * cardSeconds) / 60);
}

function within(least: number, most: number, value: number): number {
  return Math.min(most, Math.max(least, Math.round(value)));
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}
