import type { Day } from '../core/day.ts';
import { SURENESS, type Sureness } from '../core/quiz-event.ts';
import type { Answer, History } from './history.ts';

const INFERRED: readonly Sureness[] = ['high', 'medium', 'low', 'guess'];

export interface AtConfidence {
  confidence: Sureness;
  correct: number;
  total: number;
  accuracy: number;
}

export interface Prediction {
  quiz: string;
  day: Day;
  title: string;
  /** Both from 0 to 1. */
  predicted: number;
  scored: number;
  /** False if the quiz was stopped early: the prediction was for all of it, and the score is not. */
  complete: boolean;
}

export interface Calibration {
  /** What the learner said. It is kept apart from what was only read from their wording. */
  stated: AtConfidence[];
  inferred: AtConfidence[];
  predictions: Prediction[];
}

export type Tallies = Map<Sureness, { correct: number; total: number }>;

export function tallyConfidence(tallies: Tallies, counted: readonly Answer[]): void {
  for (const { confidence, verdict } of counted) {
    if (confidence === undefined) continue;
    const tally = tallies.get(confidence) ?? { correct: 0, total: 0 };
    if (tally.total === 0) tallies.set(confidence, tally);
    tally.total += 1;
    if (verdict === 'correct') tally.correct += 1;
  }
}

export function calibrationOf({ finished }: History, tallies: Tallies): Calibration {
  const levels = SURENESS.flatMap((confidence) => {
    const tally = tallies.get(confidence);
    return tally ? [{ confidence, ...tally, accuracy: tally.correct / tally.total }] : [];
  });
  return {
    stated: levels.filter(({ confidence }) => !INFERRED.includes(confidence)),
    inferred: levels.filter(({ confidence }) => INFERRED.includes(confidence)),
    predictions: finished.flatMap(({ quiz, day, title, prediction, correct, total, complete }) =>
      typeof prediction === 'number' && total > 0
        ? [{ quiz, day, title, predicted: prediction, scored: correct / total, complete: complete !== false }]
        : [],
    ),
  };
}
