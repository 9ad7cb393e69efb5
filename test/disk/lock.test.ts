import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newOwner } from '../../src/disk/lock.ts';
import { tempDir, vault } from '../vault.ts';

const WRITER = `
  import fs from 'node:fs';
  import { DiskStore } from './src/disk/store.ts';
  const [root, pause] = process.argv.slice(2);
  new DiskStore(root).exclusive(() => {
    const count = Number(fs.readFileSync(root + '/count', 'utf8'));
    fs.writeSync(1, 'locked');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(pause));
    fs.writeFileSync(root + '/count', String(count + 1));
  });`;

function writers(root: string) {
  const outfile = `${tempDir()}/writer.cjs`;
  const stdin = { contents: WRITER, resolveDir: process.cwd() };
  // The lock converts no encoding, so the WebAssembly for that can be left out.
  buildSync({
    stdin,
    bundle: true,
    platform: 'node',
    outfile,
    mainFields: ['module', 'main'],
    alias: { 'chardetng-wasm': 'node:util' },
  });
  return (pauseMs: number) => {
    const child = spawn(process.execPath, [outfile, root, String(pauseMs)]);
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  };
}

function skipWaiting() {
  const wait = vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  onTestFinished(() => wait.mockRestore());
  return wait;
}

test("twelve writers that meet a killed process's lock lose nothing", async () => {
  const v = vault({ count: '0' });
  const start = writers(v.root);
  const holder = start(Infinity);
  await once(holder.stdout, 'data');
  const waiting = Array.from({ length: 12 }, () => start(10));
  const exits = waiting.map(async (child) => (await once(child, 'exit'))[0]);
  await once(waiting[0].stdout, 'data', { signal: AbortSignal.timeout(500) }).catch(() => holder.kill('SIGKILL'));
  expect(await Promise.all(exits)).toEqual(Array(12).fill(0));
  expect(v.read('count')).toBe('12');
  expect(fs.readdirSync(v.path('.lstack/state'))).toEqual(['.gitignore']);
});

test('a running process keeps its lock, and the one that gives up names it', async () => {
  const v = vault({ count: '0' });
  const holder = writers(v.root)(Infinity);
  await once(holder.stdout, 'data');
  skipWaiting();
  const locked = { code: 'locked', message: expect.stringContaining(`process ${holder.pid}`) };
  expect(() => v.store.exclusive(() => 1)).toThrow(expect.objectContaining(locked));
});

test('a lock from another machine is waited for, then taken over', () => {
  const v = vault({ '.lstack/state/lock/7-0-abc-def': '' });
  const wait = skipWaiting();
  expect(v.store.exclusive(() => 'mine')).toBe('mine');
  expect(wait).toHaveBeenCalled();
});

test.runIf(process.platform === 'linux')('a lock whose process id now belongs to another program is taken over', () => {
  const owner = newOwner().replace(/^\d+-\d+/, `${process.ppid}-99999999999`);
  const v = vault({ [`.lstack/state/lock/${owner}`]: '', '.lstack/state/lock/.DS_Store': '' });
  expect(v.store.exclusive(() => 'mine')).toBe('mine');
});

test('the lock nests, is released after a failure, and keeps its folder out of git', () => {
  const v = vault();
  const heldAfterInner = v.store.exclusive(() => v.store.exclusive(() => true) && v.has('.lstack/state/lock'));
  expect(heldAfterInner).toBe(true);
  expect(() => v.store.exclusive(() => JSON.parse('{'))).toThrow(SyntaxError);
  expect([v.has('.lstack/state/lock'), v.read('.lstack/state/.gitignore')]).toEqual([false, '*\n']);
});

test('a command that only reads writes nothing when no apply was killed', () => {
  const v = vault();
  v.store.recover();
  expect(v.has('.lstack/state')).toBe(false);
});
