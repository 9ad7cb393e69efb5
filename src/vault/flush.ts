import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

/** Flushing one file takes a millisecond or more, so past this many it is quicker to flush their whole disk. */
const MOST_FLUSHED_SINGLY = 100;

/** Returns once these files, all in `folder`, would outlast a power cut. */
export function flushFiles(folder: string, files: readonly string[]): void {
  if (files.length > MOST_FLUSHED_SINGLY && flushedDiskOf(folder)) return;
  for (const file of files) {
    // Windows flushes only a file that is open for writing; elsewhere a kept mode may forbid that.
    const fd = fs.openSync(file, process.platform === 'win32' ? 'r+' : 'r');
    try {
      fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  }
}

/** Node has no `syncfs`, and only on Linux does `sync` wait until the disk is done. */
function flushedDiskOf(folder: string): boolean {
  return process.platform === 'linux' && spawnSync('/bin/sync', ['-f', folder], { stdio: 'ignore' }).status === 0;
}
