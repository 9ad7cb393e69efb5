// @ts-check
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/**
 * Works in a temporary folder and removes it. With `kept`, that folder is used instead, and stays for a profiler.
 * @type {<Result>(work: (folder: string) => Promise<Result>, kept?: string) => Promise<Result>}
 */
export async function inScratch(work, kept) {
  const folder = kept === undefined ? fs.mkdtempSync(join(tmpdir(), 'lstack-bench-')) : resolve(kept);
  fs.mkdirSync(folder, { recursive: true });
  try {
    return await work(folder);
  } finally {
    if (kept === undefined) fs.rmSync(folder, { recursive: true });
  }
}
