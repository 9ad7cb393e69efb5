import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { quoted } from '../../src/core/command-line.ts';
import { deck, keyOf, node, TODAY, vault } from '../vault.ts';

/** util-linux's `script` gives the program a real terminal. The BSD one wants its own input to be a terminal too. */
test.runIf(process.platform === 'linux')('a whole quiz is taken through a real terminal', async () => {
  const v = vault({ 'kb/a.md': node('a', {}, deck('a', 2)) });
  const words = [process.execPath, resolve('.lstack/lstack.mjs'), 'quiz', 'a', '--today', TODAY, '--no-color'];
  const child = spawn('script', ['-qec', words.map((word) => quoted(word)).join(' '), '/dev/null'], {
    cwd: v.root,
    env: { ...process.env, TERM: 'xterm' },
  });
  onTestFinished(() => void child.kill());
  const exit = once(child, 'exit');
  const output = child.stdout.setEncoding('utf8')[Symbol.asyncIterator]();
  const until = async (prompt: RegExp) => {
    let screen = '';
    while (!prompt.test(screen)) {
      const { value, done } = await output.next();
      if (done) throw new Error(`It ended before ${prompt}:\n${screen}`);
      screen += value;
    }
    return screen;
  };

  for (let question = 0; question < 2; question += 1) {
    const screen = await until(/Question a-\d[\s\S]*›/);
    child.stdin.write(`${keyOf(screen.slice(screen.lastIndexOf('Question a-')))}\r`);
    await until(/\[4\]/);
    child.stdin.write('3');
    expect(await until(/\[Enter\]/)).toContain('Correct');
    child.stdin.write('\r');
  }
  expect(await until(/\[y\]/)).toContain('2 of 2');
  child.stdin.write('y');
  await until(/Written/);
  expect(await exit).toEqual([0, null]);
  expect(v.read('kb/a.md')).toContain('status: reviewing');
});
