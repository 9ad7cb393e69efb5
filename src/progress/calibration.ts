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
}

export interface Calibration {
  /** What the learner said. It is kept apart from what was only read from their wording. */
  stated: AtConfidence[];
  inferred: AtConfidence[];
  predictions: Prediction[];
}

export function calibrationOf({ finished }: History, counted: readonly Answer[]): Calibration {
  const tallies = new Map<Sureness | undefined, { confidence: Sureness; correct: number; total: number }>(
    SURENESS.map((confidence) => [confidence, { confidence, correct: 0, total: 0 }]),
  );
  for (const { confidence, verdict } of counted) {
    const tally = tallies.get(confidence);
    if (tally === undefined) continue;
    tally.total += 1;
    if (verdict === 'correct') tally.correct += 1;
  }
  const levels = [...tallies.values()]
    .filter(({ total }) => total > 0)
    .map((tally) => ({ ...tally, accuracy: tally.correct / tally.total }));
  return {
    stated: levels.filter(({ confidence }) => !INFERRED.includes(confidence)),
    inferred: levels.filter(({ confidence }) => INFERRED.includes(confidence)),
    predictions: finished.flatMap(({ quiz, day, title, prediction, correct, total }) =>
      typeof prediction === 'number' && total > 0
        ? [{ quiz, day, title, predicted: prediction, scored: correct / total }]
        : [],
    ),
  };
}
