import { expect } from 'vitest';
import { Shell } from '../../src/cli/shell.ts';
import { Interrupted } from '../../src/cli/terminal/keyboard.ts';
import { runDay, runSession } from '../../src/cli/terminal/session.ts';
import { keyOf, type TestVault } from '../vault.ts';

/** Types the key of the question that is on the screen. */
export const KEY = (screen: string) => keyOf(screen.match(/Question \w+-\d+/g)?.at(-1) ?? '');
export const RIGHT = [KEY, '3', 'Enter'];
export const WRONG = ['something else', '2', 'n', 'Enter'];

type Input = string | ((screen: string) => string | Promise<string>);

/** Sits a quiz with these keys and lines. Where they run out, the learner presses Ctrl-C. */
export const sit = (v: TestVault, wish: object, ...script: (Input | Input[])[]) => play(runSession, v, wish, script);
export const sitDay = (v: TestVault, wish: object, ...script: (Input | Input[])[]) => play(runDay, v, wish, script);

async function play(run: typeof runSession, v: TestVault, wish: object, script: (Input | Input[])[]) {
  const inputs = script.flat();
  let screen = '';
  const out = (text: string) => {
    screen += text;
  };
  const next = async () => {
    const input = inputs.shift();
    if (input === undefined) throw new Interrupted();
    return typeof input === 'string' ? input : input(screen);
  };
  const among = async (offered: readonly string[]) => {
    const input = await next();
    expect(offered, screen).toContain(input);
    return input;
  };
  const io = { cwd: v.root, now: v.tick, out, err: out, read: async () => '', interactive: true, color: false };
  const shell = new Shell(io, {});
  const pick = (_message, options) => among(options.map(({ value }) => value));
  await run(shell, { width: 100, key: among, line: next, pick }, { seed: 1, ...wish });
  expect(inputs, screen).toEqual([]);
  return { screen, code: shell.exitCode };
}

export function verdicts(v: TestVault) {
  return v.evidence().flatMap((event) => (event.type === 'verdict' ? `${event.verdict} by ${event.by}` : []));
}
