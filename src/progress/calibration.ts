import type { Day } from '../core/model/day.ts';
import type { Stamp } from '../core/model/event.ts';
import type { EventOf } from '../core/model/quiz-event.ts';
import { SURENESS, type Sureness } from '../core/model/verdict.ts';
import type { Answer } from './history.ts';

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
  /** `predicted` and `scored` are shares of right answers, from 0 to 1. */
  predicted: number;
  scored: number;
  /** False if the quiz was stopped early: the prediction was for all of it, and the score is not. */
  complete: boolean;
}

export interface Calibration {
  /** The confidence that the learner stated. `inferred` is the confidence read from the wording of their answers. */
  stated: AtConfidence[];
  inferred: AtConfidence[];
  predictions: Prediction[];
}

export type Tallies = Map<Sureness, { correct: number; total: number }>;

export function tallyConfidence(tallies: Tallies, { confidence, verdict }: Answer): void {
  if (confidence === undefined) return;
  const tally = tallies.get(confidence) ?? { correct: 0, total: 0 };
  if (tally.total === 0) tallies.set(confidence, tally);
  tally.total += 1;
  if (verdict === 'correct') tally.correct += 1;
}

/** The quiz's prediction as a list of one. Empty if the quiz has no prediction or no score. */
export function predictionOf(finished: EventOf<'finished'> & Stamp): Prediction[] {
  const { quiz, day, title, prediction, correct, total, complete } = finished;
  if (typeof prediction !== 'number' || !(total > 0)) return [];
  return [{ quiz, day, title, predicted: prediction, scored: correct / total, complete: complete !== false }];
}

export function calibrationOf(tallies: Tallies, predictions: Prediction[]): Calibration {
  const levels = SURENESS.flatMap((confidence) => {
    const tally = tallies.get(confidence);
    return tally ? [{ confidence, ...tally, accuracy: tally.correct / tally.total }] : [];
  });
  return {
    stated: levels.filter(({ confidence }) => !INFERRED.includes(confidence)),
    inferred: levels.filter(({ confidence }) => INFERRED.includes(confidence)),
    predictions,
  };
}
