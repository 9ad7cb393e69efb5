import type { Scheduling } from '../model/settings.ts';

/** As a number of passes in a row, this reaches the last rung of any ladder. */
export const TOP_RUNG = Infinity;

/** The days until a question or node comes back, after so many passes in a row. */
export function rung(passesInARow: number, { ladder_days }: Scheduling): { index: number; days: number } {
  const index = Math.min(passesInARow, ladder_days.length - 1);
  return { index, days: ladder_days[index] ?? ladder_days[0] };
}
