import fs from 'node:fs';
import os from 'node:os';
import { beforeAll, expect, test, vi } from 'vitest';
import { attempt } from '../../src/disk/failures.ts';
import { writeFile } from '../../src/vault/write/file.ts';
import { pendingProposals } from '../../src/vault/write/proposals.ts';
import { desk, expectRefusal } from './drafts.ts';
import { diskError, failingAt, killedAt, killedBeforeWriting, withFaults } from './faults.ts';

const BEFORE = { 'a.md': 'a\n', 'b.md': 'b\n', old: 'folder', 'old/c.md': 'c\n' };
const AFTER = { 'a.md': 'a edited\n', 'b.md': 'b edited\n', new: 'folder', 'new/c.md': 'c\n' };
const PENDING = { kb: BEFORE, events: 0, pending: 1 };
const APPLIED = { kb: AFTER, events: 2, pending: 0 };
const UNDONE = { kb: BEFORE, events: 3, pending: 0 };

const MEMORY_DISK = '/dev/shm';

// A simulated kill loses nothing that a disk would save, and hundreds of vaults on one are slow.
beforeAll(() => {
  vi.spyOn(fs, 'fsyncSync').mockReturnValue();
  if (attempt(() => fs.accessSync(MEMORY_DISK, fs.constants.W_OK)) !== null)
    vi.spyOn(os, 'tmpdir').mockReturnValue(MEMORY_DISK);
  return () => vi.restoreAllMocks();
});

function proposed() {
  const d = desk();
  d.propose([d.edit('a'), d.move('kb/old/c.md', 'kb/new/c.md'), d.edit('b')]);
  return d;
}

function stateOf(d) {
  return { kb: d.kb(), events: d.evidence().length, pending: pendingProposals(d.store).length };
}

/** Tries step 0, 1, 2… until the work has no such step. */
function atEveryStep(strike: (step: number) => { struck: boolean }) {
  let step = 0;
  while (strike(step).struck) step++;
  expect(step).toBeGreaterThan(5);
}

test('an apply killed at any step is whole or absent after the next command, and applies exactly once', () => {
  atEveryStep((step) => {
    const d = proposed();
    const run = killedAt(step, d.apply);
    const hadBegun = d.read('kb/a.md') !== 'a\n';
    d.store.recover();
    expect(hadBegun ? [APPLIED] : [PENDING, APPLIED]).toContainEqual(stateOf(d));
    if (stateOf(d).pending > 0) d.apply();
    expect(stateOf(d)).toEqual(APPLIED);
    d.undo();
    expect(stateOf(d)).toEqual(UNDONE);
    return run;
  });
});

test('an undo killed at any step is whole or absent', () => {
  atEveryStep((step) => {
    const d = proposed();
    d.apply();
    const run = killedAt(step, d.undo);
    d.store.recover();
    expect([APPLIED, UNDONE]).toContainEqual(stateOf(d));
    return run;
  });
});

test('completing a killed apply can itself be killed at any step', () => {
  atEveryStep((step) => {
    const d = proposed();
    killedBeforeWriting('c.md', d.apply);
    const run = killedAt(step, () => d.store.recover());
    d.store.recover();
    expect(stateOf(d)).toEqual(APPLIED);
    return run;
  });
});

test('an edit to a file that the killed apply had written is kept, and the apply completes', () => {
  const d = proposed();
  killedBeforeWriting('b.md', d.apply);
  d.write('kb/a.md', 'a edited\nmine');
  d.store.recover();
  expect(stateOf(d)).toEqual({ ...APPLIED, kb: { ...AFTER, 'a.md': 'a edited\nmine' } });
});

test('an edit to a file that it had yet to write is kept, and the apply is taken back, however often killed', () => {
  atEveryStep((step) => {
    const d = proposed();
    killedBeforeWriting('b.md', d.apply);
    d.write('kb/b.md', 'mine');
    const run = killedAt(step, () => d.store.recover());
    d.store.recover();
    expect(stateOf(d)).toEqual({ ...PENDING, kb: { ...BEFORE, 'b.md': 'mine' } });
    expectRefusal(d.apply, 'stale', 'kb/b.md');
    return run;
  });
});

test('a full disk at any step of an apply gives one clear line and the old bytes, or is harmless', () => {
  atEveryStep((step) => {
    const d = proposed();
    const run = failingAt(step, 'ENOSPC', d.apply);
    if (run.error) {
      expect(run.error).toMatchObject({
        code: 'write_failed',
        message: expect.stringMatching(/^Cannot .*disk is full.*$/),
      });
      expect(stateOf(d)).toEqual(PENDING);
      d.apply();
    }
    expect([d.read('kb/a.md'), d.read('kb/b.md'), d.read('kb/new/c.md')]).toEqual(['a edited\n', 'b edited\n', 'c\n']);
    expect(stateOf(d)).toMatchObject({ events: 2, pending: 0 });
    return run;
  });
});

test('a file that may not be replaced is named, and those before it get their old bytes back', () => {
  const d = proposed();
  const isB = (call, args) => call === 'renameSync' && args[1].endsWith('b.md');
  const { error } = withFaults((call, _, args) => (isB(call, args) ? diskError('EACCES') : null), d.apply);
  expect(error).toMatchObject({ code: 'write_failed', message: expect.stringContaining('kb/b.md: permission') });
  expect(stateOf(d)).toEqual(PENDING);
});

test('a single file is old or new wherever its write is killed, with nothing left beside it', () => {
  atEveryStep((step) => {
    const d = desk();
    const run = killedAt(step, () => writeFile(d.store, 'kb/a.md', 'new', { durable: true }));
    expect([BEFORE, { ...BEFORE, 'a.md': 'new' }]).toContainEqual(d.kb());
    writeFile(d.store, 'kb/a.md', 'again');
    expect(fs.readdirSync(d.path('.lstack/state'))).toEqual(['.gitignore']);
    return run;
  });
});

test('an apply reaches a folder on another disk', () => {
  const d = proposed();
  const crosses = ([from, to]) => from.includes('.lstack/state') !== to.includes('.lstack/state');
  const run = withFaults(
    (call, _, args) => (call === 'renameSync' && crosses(args) ? diskError('EXDEV') : null),
    d.apply,
  );
  expect(run).toMatchObject({ struck: true, error: null });
  expect(stateOf(d)).toEqual(APPLIED);
});
