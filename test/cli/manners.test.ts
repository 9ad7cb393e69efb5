import { Command } from 'commander';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { allowsColor } from '../../src/cli/io.ts';
import { run } from '../../src/cli/main.ts';
import { ownName } from '../../src/cli/own-name.ts';
import { quoted } from '../../src/core/command-line.ts';
import { VERSION } from '../../src/core/version.ts';
import { folder, NEW, node, vault } from '../vault.ts';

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
    expect(words.map((word) => quoted(word, true))).toEqual(['"C:\\My notes\\\\"', "'it''s $x'", '"@a"']);
  });

  it("names the vault's copy if it is this version, and else the shorter path to the script", () => {
    const v = vault({ '.lstack/lstack.mjs': '', '.lstack/VERSION': `${VERSION}\n` });
    const start = { script: '/far/away/.lstack/lstack.mjs', cwd: v.root, env: {} };
    expect(ownName(start)).toBe('node .lstack/lstack.mjs');
    v.write('.lstack/VERSION', '0.1.0\n');
    expect(ownName(start)).toBe('node /far/away/.lstack/lstack.mjs');
  });

  it('names the script only when lstack is not on the PATH', () => {
    const v = folder();
    const start = { script: v.path('.lstack/lstack.mjs'), cwd: v.path('kb'), env: { PATH: v.path('bin') } };
    expect(ownName(start)).toBe('node ../.lstack/lstack.mjs');
    v.write('bin/lstack', '');
    v.write('bin/lstack.cmd', '');
    expect(ownName(start)).toBe('lstack');
  });

  it("is spelt with the program's own name, while a card that mentions one stays as it is", async () => {
    const v = vault({ 'kb/a.md': '# A\n\n## Cards\n\nWhat does `lstack undo` do?::It takes a write back\n' });
    let text = '';
    const out = (more) => {
      text += more;
    };
    const io = { cwd: v.root, now: v.tick, out, err: out, read: async () => '', interactive: false, color: false };
    await run(['show', 'a'], { ...io, program: () => 'node own.mjs' });
    expect(text).toContain('What does `lstack undo` do?');
    expect(text).toContain('node own.mjs study a');
  });

  it('runs for a node whose name looks like a flag', async () => {
    const v = vault({ 'kb/-ing.md': '# Gerunds\n\n## Cards\n\nQ::A\n' });
    const suggested = /^Next: +lstack (.*)$/m.exec(await v.ok(['due']))?.[1] ?? '';
    expect(suggested).toBe('study -- -ing');
    expect(await v.ok(suggested.split(' '))).toContain('last_studied');
  });

  it('follows a refusal on a line of its own, and stays in the message for a program', async () => {
    const v = vault({ 'kb/a.md': node('a', NEW) });
    const args = ['proctor', 'start', 'a', '--style', 'drill'];
    expect((await v.run(args)).stderr).toContain('\n  lstack quiz a --practice  practise');
    expect((await v.run([...args, '--json'])).stdout).toContain('`lstack quiz a --practice`');
  });
});
