import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { tempDir } from '../vault.ts';

/** Far more than a pipe holds. */
const MANY = 1_000_000;

function program(body: string) {
  const outfile = path.join(tempDir(), 'program.mjs');
  const contents = `import { print } from './src/cli/io.ts'; ${body}`;
  buildSync({ stdin: { contents, resolveDir: '.' }, outfile, bundle: true, platform: 'node', format: 'esm' });
  return outfile;
}

test.each([
  ['waits when it is full', ''],
  // Node's own stream switches the pipe to that.
  ['takes only what fits', 'process.stdout.isTTY;'],
])('a long reply arrives whole and in order through a pipe that %s', async (_, setUp) => {
  const child = spawn(process.execPath, [program(`${setUp} print('a'); print('堆'.repeat(${MANY})); print('z');`)]);
  const [printed, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  expect(code).toBe(0);
  expect(printed === `a${'堆'.repeat(MANY)}z`).toBe(true);
});

test('a reader that leaves early is no failure', async () => {
  const child = spawn(process.execPath, [program(`print('a'.repeat(${MANY})); print('z');`)]);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]]);
});

test.runIf(fs.existsSync('/dev/full'))('output that cannot be written is one line, and exit 1', () => {
  const unwritable = path.join(tempDir(), 'read-only');
  fs.writeFileSync(unwritable, '');
  for (const stdout of [fs.openSync('/dev/full', 'w'), fs.openSync(unwritable, 'r')]) {
    const result = spawnSync(process.execPath, [program("print('a');")], {
      stdio: ['ignore', stdout, 'pipe'],
      encoding: 'utf8',
    });
    fs.closeSync(stdout);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^lstack: The output could not .*\n$/) });
  }
});
