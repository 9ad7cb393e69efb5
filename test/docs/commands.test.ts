import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse } from 'shell-quote';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { bundle } from '../../scripts/bundle/bundle.mjs';
import { withInstallFiles } from '../../scripts/bundle/install-files.mjs';
import { publish } from '../../scripts/bundle/publish.mjs';
import { ENTER } from '../../src/cli/terminal/keyboard.ts';
import { flagsByCommand } from '../compatibility/commands.ts';
import { BASIC, packageOf } from '../import/anki/package.mjs';
import { folder, type TestVault, tempDir } from '../vault.ts';
import { blocksIn, PAGES, scriptOf, spansIn } from './pages.ts';

/** The day of the README's quiz, just after the course's sample history. */
const DAY = '2026-12-25';
const PROGRAM = /^(?:lstack|node \.lstack\/lstack\.mjs)(?: |$)/;
const STAND_INS = {
  '<words>': 'heap',
  '<topic>': 'binary-search',
  '[topic]': 'binary-search',
  '<branch>': 'data-structures',
};

/** What must have happened for a command in the middle of a sentence to make sense. */
const BEFORE: Record<string, string> = {
  apply: 'study heaps',
  preview: 'study heaps',
  discard: 'study heaps',
  undo: 'study heaps --yes',
  resume: 'pause graphs --yes',
  'proctor predict': 'proctor start data-structures --style unit --no-fresh',
};

/** What a style needs typed first: a unit quiz asks for a prediction, and the dojo offers rounds until one says no. */
const OPENINGS: Record<string, string[]> = { unit: ['70%'], dojo: [':skip', 's'] };

const HELLO = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'docs', version: '1' } },
};

/** What the learner types. When it runs out, they skip every question and decline every change, to the quiz's end. */
const typed = vi.hoisted((): string[] => []);
vi.mock('../../src/cli/terminal/terminal-keyboard.ts', () => ({
  TerminalKeyboard: class {
    width = 100;
    turns = 0;
    key = async (offered: string[]) =>
      this.next() ?? ['Enter', 'Space', 's', 'n'].find((key) => offered.includes(key)) ?? offered[0];
    line = async () => this.next() ?? ':skip';
    pick = async (_: string, choices: { value: string }[]) => choices[0].value;
    release() {}
    next() {
      // A quiz that loops never yields to the test's timeout.
      if (++this.turns > 1000) throw new Error('The quiz does not end.');
      return typed.shift();
    }
  },
}));

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'lstack-test-'));

beforeAll(async () => {
  publish(path.join(home, 'lib'), withInstallFiles(await bundle(path.resolve('src/cli/bin.ts'))), null);
  expect(runBuilt(['init', 'course', '--example', '--yes'], home).code).toBe(0);
});
afterAll(() => fs.rmSync(home, { recursive: true }));

/** Only a built program has the files that `init` and `upgrade` hand out. */
function runBuilt(args: string[], cwd: string, input = '') {
  const program = [path.join(home, 'lib/bin.cjs'), '--today', DAY, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, program, { cwd, input, encoding: 'utf8' });
  return { code: status, stdout, stderr };
}

/** The example course, with the files that the manual imports. */
async function course() {
  const v = folder(path.join(tempDir(), 'course'));
  fs.cpSync(path.join(home, 'course'), v.root, {
    recursive: true,
    filter: (file) => !/[\\/](lib|skills|state)$/.test(file),
  });
  v.setDay(DAY);
  v.write('Spanish.apkg', packageOf([{ type: BASIC, fields: ['hoja', 'leaf'] }]));
  v.write('../Notes/Cells.md', '# Cells\n\nWhat holds the genes?::The nucleus\n');
  await v.ok(['new', 'biology', '--prereq', 'graphs', '--yes']);
  return v;
}

function wordsOf(line: string): string[] {
  const filled = line.replace(PROGRAM, '').replace(/<\w+>|\[\w+\]/g, (gap) => STAND_INS[gap] ?? gap);
  const words = parse(filled).filter((word) => typeof word === 'string' || !('comment' in word));
  expect(
    words.every((word) => typeof word === 'string'),
    `${line} needs a shell, or a stand-in`,
  ).toBe(true);
  return words;
}

async function runLine(v: TestVault, words: string[], cwd = '.') {
  if (words.includes('--adopt')) return runBuilt(words, v.path('../Notes'));
  if (['init', 'upgrade'].includes(words[0])) return runBuilt(words, v.path(cwd));
  if (words[0] === 'home-vault') return v.run(words, { cwd, home: tempDir() });
  // A test opens no port to other machines. The tests of pairing use a loopback address.
  if (words.includes('--lan')) return v.run([...words, '--help']);
  if (words[0] === 'serve' && !words.includes('--unpair')) return served(words, v.path(cwd));
  if (words[0] === 'mcp') return runBuilt(words, v.path(cwd), `${JSON.stringify(HELLO)}\n`);
  if (words.includes('--style')) typed.push(...(OPENINGS[words[words.indexOf('--style') + 1]] ?? []));
  return v.run(words, { cwd, interactive: ['quiz', 'drill', 'review'].includes(words[0]) });
}

/** Starts the server on a free port, asks it for its first page, and stops it as Ctrl-C does. */
async function served(words: string[], cwd: string) {
  const server = spawn(process.execPath, [path.join(home, 'lib/bin.cjs'), ...words, '--port', '0'], { cwd });
  const [printed] = await once(server.stdout, 'data');
  // With --tunnel or --lan the link names another host, so only its path is taken.
  const [url = '', link = ''] = [/http:\/\/127\.0\.0\.1:\d+/, /\/pair\/[\w-]+/].map(
    (part) => part.exec(String(printed))?.[0],
  );
  const paired = await fetch(`${url}${link}`, { redirect: 'manual' });
  const { status } = await fetch(url, { headers: { cookie: paired.headers.get('set-cookie')?.split(';')[0] ?? '' } });
  server.kill('SIGINT');
  const [code] = await once(server, 'exit');
  return { code: status === 200 ? code : status, stdout: String(printed), stderr: '' };
}

function expectDone(line: string, { code, stdout, stderr }) {
  expect(code, `${line}\n${stderr}${stdout}`).toBe(0);
  if (/ mcp\b/.test(line)) expect(JSON.parse(stdout).result.serverInfo.name).toBe('lstack');
}

const scripted = PAGES.filter((page) => scriptOf(page).some((line) => PROGRAM.test(line)));

it.each(scripted)('the shell blocks of %s run in order, with a yes to each preview', async (page) => {
  const flags = await flagsByCommand();
  const v = await course();
  let cwd = '.';
  for (const line of scriptOf(page)) {
    if (line.startsWith('cd ')) cwd = path.join(cwd, line.slice('cd '.length));
    if (!PROGRAM.test(line)) continue;
    const words = wordsOf(line);
    const asks = words[0] !== 'lint' && flags[words[0]]?.includes('--yes');
    expectDone(line, await runLine(v, asks ? [...words, '--yes'] : words, cwd));
  }
});

const inline = new Set(PAGES.flatMap(spansIn).filter((span) => PROGRAM.test(span)));

it.each([...inline])('`%s` runs', async (line) => {
  const v = await course();
  const words = wordsOf(line);
  const before = BEFORE[words.slice(0, 2).join(' ')] ?? BEFORE[words[0]];
  if (before) await v.ok(before.split(' '));
  if (words.includes('--mistakes')) {
    for (const step of ['start heaps --no-fresh', 'next', 'skip', 'abandon'])
      await v.ok(['proctor', ...step.split(' ')]);
  }
  const result = await runLine(v, words);
  // A sentence may name a command without its arguments.
  if (words.length > 1 || !result.stderr.includes('Missing required argument')) expectDone(line, result);
});

it("the README's quiz is what the program prints", async () => {
  const [command] = scriptOf('README.md').filter((line) => line.includes(' quiz '));
  typed.push('O(log n)', '3', ENTER, 'false', '4', ENTER, '4 4', '2', ENTER, 'y');
  const { stdout, stderr } = await runLine(await course(), wordsOf(command));
  expect(typed.splice(0), stderr).toEqual([]);
  let rest = stdout;
  // The keyboard itself echoes what follows a ›.
  for (const line of blocksIn('README.md', 'text')[0]
    .split('\n')
    .filter((line) => !/^[…›]/.test(line))) {
    expect(rest).toContain(line);
    rest = rest.slice(rest.indexOf(line) + line.length);
  }
});
