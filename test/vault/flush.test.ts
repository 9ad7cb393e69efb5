import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createFile } from '../../src/changes/file-change.ts';
import { desk } from './drafts.ts';

vi.mock('node:child_process', () => ({ spawnSync: vi.fn() }));

const MANY = 120;

function flushesOfLargeApply(syncStatus: number | null) {
  const d = desk();
  d.propose(Array.from({ length: MANY }, (_, i) => createFile(`kb/many/${i}.md`, `${i}\n`)));
  vi.mocked(spawnSync).mockReset().mockReturnValue({ status: syncStatus });
  const flush = vi.spyOn(fs, 'fsyncSync').mockReturnValue();
  onTestFinished(() => flush.mockRestore());
  d.apply();
  expect(d.read('kb/many/7.md')).toBe('7\n');
  return { files: flush.mock.calls.length, disks: vi.mocked(spawnSync).mock.calls.length };
}

test.runIf(process.platform === 'linux')('a large change flushes its disk once, and not each file', () => {
  const { files, disks } = flushesOfLargeApply(0);
  expect(disks).toBe(1);
  expect(files).toBeLessThan(MANY);
});

test('where the disk cannot be flushed whole, every new file is', () => {
  expect(flushesOfLargeApply(null).files).toBeGreaterThan(MANY);
});
