import { addDays, type Day } from '../core/model/day.ts';
import type { Scheduling } from '../core/model/settings.ts';
import { rung } from '../core/schedule/ladder.ts';
import { type Answer, isMiss } from './history.ts';

/** Where one stored question stands on the ladder. */
export interface Climb {
  passes: number;
  missed: boolean;
  lastAsked: Day;
}

/** In the order in which a quiz takes them. */
export const READINESS = ['missed', 'due', 'unseen', 'resting', 'retired'] as const;
export type Readiness = (typeof READINESS)[number];

type Attempt = Pick<Answer, 'question' | 'parallel' | 'verdict' | 'hinted' | 'day'>;

/** Moves the climbs, by question id, on by one first attempt. A correct parallel counts for its original too. */
export function climbBy(climbs: Map<string, Climb>, attempt: Attempt): void {
  step(climbs, attempt.question, attempt);
  if (attempt.parallel !== undefined && climbs.get(attempt.parallel)?.lastAsked !== attempt.day) {
    step(climbs, attempt.parallel, attempt);
  }
}

export function readinessOf(climb: Climb | undefined, today: Day, scheduling: Scheduling): Readiness {
  if (climb === undefined) return 'unseen';
  if (climb.missed) return 'missed';
  const due = dueDayOf(climb, scheduling);
  if (due === null) return 'retired';
  return due <= today ? 'due' : 'resting';
}

/** Null once the question is retired. */
export function dueDayOf({ passes, lastAsked }: Climb, scheduling: Scheduling): Day | null {
  return passes >= scheduling.ladder_days.length ? null : addDays(lastAsked, rung(passes, scheduling).days);
}

function step(climbs: Map<string, Climb>, question: string, { verdict, hinted, day }: Attempt): void {
  const climb = climbs.get(question) ?? { passes: 0, missed: false, lastAsked: day };
  climbs.set(question, climb);
  climb.lastAsked = day;
  if (isMiss(verdict)) {
    climb.passes = 0;
    climb.missed = true;
  } else if (verdict === 'correct') {
    // With a hint it is no longer a miss, but it has not earned a longer wait.
    if (hinted !== true) climb.passes += 1;
    climb.missed = false;
  }
}
