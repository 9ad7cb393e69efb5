import { hashText } from '../hash.ts';
import type { Day } from '../model/day.ts';
import { seeded } from '../random.ts';

/** Anki's fuzz. Each band adds its `share` of the part of an interval that lies in it. All bounds are in days. */
const BANDS = [
  { from: 2.5, to: 7, share: 0.15 },
  { from: 7, to: 20, share: 0.1 },
  { from: 20, to: Infinity, share: 0.05 },
] as const;
const LONGEST = 36_500;

/** Where in its range a card's new interval will lie, from 0 up to 1. Every device draws the same for a card and a day. */
export function drawSpread(question: string, day: Day): number {
  const seed = Number.parseInt(hashText(`${question} ${day}`).slice(-6), 36);
  return Math.floor(seeded(seed)() * 100) / 100;
}

/**
 * Moves an interval by a few days, so that cards which were learnt together drift apart. `waited` is the days between
 * the card's last two answers: an interval that has grown beyond that stays beyond it.
 */
export function spreadInterval(days: number, spread: number, waited: number): number {
  if (days < BANDS[0].from) return days;
  const reach = BANDS.reduce((sum, { from, to, share }) => sum + share * Math.max(0, Math.min(days, to) - from), 1);
  const least = Math.max(Math.round(days - reach), days > waited ? waited + 1 : 0);
  const most = Math.min(Math.round(days + reach), Math.max(days, LONGEST));
  return least + Math.floor(spread * (most - least + 1));
}
