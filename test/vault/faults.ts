import fs from 'node:fs';

const CHANGING_CALLS = [
  'mkdirSync',
  'writeFileSync',
  'fsyncSync',
  'linkSync',
  'renameSync',
  'unlinkSync',
  'rmSync',
  'rmdirSync',
  'truncateSync',
];

export function diskError(code: string) {
  return Object.assign(new Error(code), { code, errno: -1 });
}

/** Runs `work` while each call that changes the disk first asks `fault` for an error to throw instead. */
export function withFaults(fault: (call: string, count: number, args: unknown[]) => Error | null, work: () => unknown) {
  const real = Object.fromEntries(CHANGING_CALLS.map((call) => [call, fs[call]]));
  const run = { count: 0, struck: false, error: null, over: false };
  for (const call of CHANGING_CALLS) {
    fs[call] = (...args) => {
      // Node's own modules may keep this function, so it must turn harmless.
      const error = run.over ? null : fault(call, run.count++, args);
      if (!error) return real[call](...args);
      run.struck = true;
      if (call === 'writeFileSync') real[call](args[0], args[1].slice(0, args[1].length / 2));
      throw error;
    };
  }
  try {
    work();
  } catch (error) {
    run.error = error;
  } finally {
    run.over = true;
    Object.assign(fs, real);
  }
  return run;
}

/** From that call on, nothing more reaches the disk, not even the tidying up. */
export function killedAt(step: number, work: () => unknown) {
  let steps = 0;
  return withFaults((call, _, args) => {
    if (!changesNothing(call, args)) steps++;
    return steps > step ? new Error('killed') : null;
  }, work);
}

/** A kill before such a call leaves the same files as one before the next, so it is no step of its own. */
function changesNothing(call: string, [file]: unknown[]) {
  if (call === 'mkdirSync') return fs.existsSync(file);
  if (call === 'rmSync') return !fs.existsSync(file);
  return call === 'fsyncSync';
}

export function killedBeforeWriting(name: string, work: () => unknown) {
  let dead = false;
  return withFaults((call, _, args) => {
    dead ||= call === 'renameSync' && String(args[1]).endsWith(name);
    return dead ? new Error('killed') : null;
  }, work);
}

export function failingAt(step: number, code: string, work: () => unknown) {
  return withFaults((_, count) => (count === step ? diskError(code) : null), work);
}
