import { Command } from 'commander';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { quoted } from '../../src/actions/command-line.ts';
import { allowsColor } from '../../src/cli/io.ts';
import { withOwnName } from '../../src/cli/own-name.ts';
import { VERSION } from '../../src/core/version.ts';
import { folder, node, vault } from '../vault.ts';

afterEach(() => vi.restoreAllMocks());

it('gives every command and step examples that parse', async () => {
  const registered = vi.spyOn(Command.prototype, 'action').mockReturnThis();
  const v = folder();
  await v.ok(['--help']);
  const paths = registered.mock.contexts
    .flatMap((command) => (command instanceof Command && command.name() !== 'home' ? [command] : []))
    .map((command) => (command.parent?.parent ? [command.parent.name(), command.name()] : [command.name()]));
  expect(paths).toContainEqual(['proctor', 'void']);
  for (const path of [[], ['proctor'], ...paths]) {
    const lines = (await v.ok([...path, '--help'])).split('Examples:\n')[1]?.match(/^ {2}lstack.*/gm) ?? [];
    expect(lines.join('\n'), `examples of ${path}`).toContain(['lstack', ...path].join(' '));
    for (const line of lines) {
      const words =
        line
          .trim()
          .split('  ')[0]
          ?.match(/"[^"]*"|\S+/g) ?? [];
      expect(
        words.filter((word) => /^[<>|']/.test(word)),
        `${line} suits every shell`,
      ).toEqual([]);
      await v.ok(words.slice(1).map((word) => word.replaceAll('"', '')));
    }
  }
});

it.each([
  ['lsit', 'list'],
  ['proctor nxet', 'next'],
  ['lint --strcit', '--strict'],
  ['lint --format gihub', 'github'],
  ['proctor start a --style falsh', 'flash'],
  ['proctor grade corect', 'correct'],
  ['wrap-up --mode sloo', 'solo'],
])('answers the typo in %s with %s', async (line, meant) => {
  const { message } = await vault({ 'kb/a.md': node('a') }).refuses(line.split(' '));
  expect(message).toMatch(new RegExp(`Did you mean [^?]*${meant}`));
});

it('asks nothing off a terminal or under --no-input, and has no colour unless allowed', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  expect(await v.ok(['study', 'a'])).toContain('lstack apply');
  expect(await v.ok(['study', 'a', '--no-input'], { interactive: true })).toContain('lstack apply');
  expect(await v.ok(['list'], { color: true })).toContain('\u001b[');
  expect(await v.ok(['list', '--no-color'], { color: true })).not.toContain('\u001b[');
});

it('allows colour on a terminal or when forced, and never under NO_COLOR', () => {
  expect([allowsColor({}, true), allowsColor({ FORCE_COLOR: '1' }, false)]).toEqual([true, true]);
  expect([allowsColor({}, false), allowsColor({ NO_COLOR: '1', FORCE_COLOR: '1' }, true)]).toEqual([false, false]);
});

it('lists an unwritten result in the status of the proctor', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  expect((await v.json(['proctor', 'status'])).unapplied).toEqual([]);
  for (const step of ['start a --no-fresh', 'next', 'skip']) await v.ok(['proctor', ...step.split(' ')]);
  const { proposal } = await v.json(['proctor', 'finish']);
  expect((await v.json(['proctor', 'status'])).unapplied).toMatchObject([{ proposal, nodes: ['a'] }]);
});

describe('a printed command', () => {
  it('is quoted for Windows there', () => {
    const words = ['C:\\My notes\\', "it's $x", '@a'];
    expect(words.map((word) => quoted(word, 'win32'))).toEqual(['"C:\\My notes\\\\"', "'it''s $x'", '"@a"']);
  });

  it("names the vault's copy if it is this version, and else the shorter path to the script", () => {
    const v = vault({ '.lstack/lstack.mjs': '', '.lstack/VERSION': `${VERSION}\n` });
    const start = { script: '/far/away/.lstack/lstack.mjs', cwd: v.root, env: {} };
    expect(withOwnName('`lstack undo`', start)).toBe('`node .lstack/lstack.mjs undo`');
    v.write('.lstack/VERSION', '0.1.0\n');
    expect(withOwnName('`lstack upgrade`', start)).toBe('`node /far/away/.lstack/lstack.mjs upgrade`');
  });

  it('names the script only when lstack is not on the PATH', () => {
    const v = folder();
    const start = { script: v.path('.lstack/lstack.mjs'), cwd: v.path('kb'), env: { PATH: v.path('bin') } };
    const text = 'lstack turns notes. Run `lstack undo`.\n+ `lstack due`';
    expect(withOwnName(text, start)).toBe('lstack turns notes. Run `node ../.lstack/lstack.mjs undo`.\n+ `lstack due`');
    expect(withOwnName('```\n`lstack due`\n```', start)).not.toContain('node');
    v.write('bin/lstack', '');
    v.write('bin/lstack.cmd', '');
    expect(withOwnName(text, start)).toBe(text);
  });
});
