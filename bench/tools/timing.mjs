// @ts-check
import { peakMb, run } from './programs.mjs';

/** @typedef {{program: string[], baseline: string[], prepare?: () => void}} Work `prepare` precedes each run, untimed. */
/** @typedef {{ms: number, baselineMs: number, ratio: number, mb: number, baselineMb: number}} Figures */

/** @type {(values: number[]) => number} */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** @type {(job: () => unknown) => Promise<number>} */
export async function msOf(job) {
  const began = performance.now();
  await job();
  return performance.now() - began;
}

/**
 * The program and its baseline take turns, so that a busy moment of the machine falls on both.
 * The runs that take the memory come first, and warm the disk's cache.
 * @type {(cwd: string, work: Work, pairs: number) => Promise<Figures>}
 */
export async function compare(cwd, { program, baseline, prepare }, pairs) {
  prepare?.();
  const [baselineMb, mb] = [peakMb(cwd, baseline), peakMb(cwd, program)];
  const times = [];
  while (times.length < pairs) {
    prepare?.();
    times.push({ baselineMs: await msOf(() => run(cwd, baseline)), ms: await msOf(() => run(cwd, program)) });
  }
  return {
    ms: median(times.map(({ ms }) => ms)),
    baselineMs: median(times.map(({ baselineMs }) => baselineMs)),
    ratio: median(times.map(({ ms, baselineMs }) => ms / baselineMs)),
    mb,
    baselineMb,
  };
}
