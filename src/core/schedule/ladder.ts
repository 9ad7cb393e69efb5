import type { Scheduling } from '../model/settings.ts';

/** The days until a question or node comes back, after so many passes in a row. */
export function rung(passesInARow: number, { ladder_days }: Scheduling): { index: number; days: number } {
  const index = Math.min(passesInARow, ladder_days.length - 1);
  return { index, days: ladder_days[index] ?? ladder_days[0] };
}
