import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commandLine } from '../../src/core/command-line.ts';
import { folder, NEW, node, TODAY, vault } from '../vault.ts';

const ESCAPE = '\u001b';

describe('global options', () => {
  it('work before and after the command', async () => {
    const { root } = vault({ 'kb/a.md': node('a') });
    const flags = ['--vault', root, '--today', '2026-04-01', '--json'];
    const before = await folder().ok([...flags, 'due']);
    expect(JSON.parse(before).due).toMatchObject([{ id: 'a', overdue_days: 22 }]);
    expect(await folder().ok(['due', ...flags])).toBe(before);
  });

  it('find the vault from a folder inside it, but take --vault literally', async () => {
    const v = vault({ 'kb/a.md': node('a') });
    expect((await v.json(['list'], { cwd: 'kb' })).nodes).toHaveLength(1);
    expect(await v.refuses(['list', '--vault', 'typo'])).toMatchObject({ code: 'no_vault', exit: 2 });
  });

  it("take the day from the learner's clock and day_starts_at", async () => {
    const v = vault({ 'lstack.yaml': 'day_starts_at: 4\n' });
    v.setDay('2026-03-11', '03:30');
    expect((await v.json(['due'])).today).toBe(TODAY);
  });
});

describe('bad usage', () => {
  it.each([
    [['build', '--nonsense'], '--nonsense'],
    [['due', '--today', '2026-02-30'], 'YYYY-MM-DD'],
    [['record', 'a'], '--result'],
    [['record', 'a', '--result', '4/3'], '4/3'],
    [['record', 'a', '--result', 'pass', '--confidence', 'high'], 'confidence'],
    [['show'], 'topic'],
    [['lint', '--yes'], '--fix'],
    [['recrod', 'a', '--result', '1/2'], 'Did you mean record?'],
    [['lint', '--stirct'], 'Did you mean --strict?'],
  ])('%j exits 2 with one line', async (args, named) => {
    const v = vault({ 'kb/a.md': node('a') });
    expect(await v.refuses(args)).toEqual({ code: 'usage', exit: 2, message: expect.stringContaining(named) });
    expect(await v.run(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(/^error: .*\n$/) });
  });

  it('names an impossible setting with its line, while lint still lists it', async () => {
    const v = vault({ 'lstack.yaml': 'title: T\nscheduling:\n  pass_threshold: 7\n' });
    const message = expect.stringContaining('lstack.yaml:3');
    expect(await v.refuses(['due'])).toEqual({ code: 'bad_settings', exit: 2, message });
    expect(await v.run(['lint'])).toMatchObject({ code: 1, stdout: expect.stringContaining('ERROR lstack.yaml:3') });
  });
});

describe('bare lstack', () => {
  it('says where the learner is and what to run', async () => {
    const out = await vault({ 'kb/Big O.md': node('Big O', NEW), 'kb/b.md': node('b') }).ok([]);
    expect(out).toContain('1 due · 1 ready to learn');
    expect(out).toContain('lstack study "Big O"');
  });

  it('explains itself outside a vault', async () => {
    expect(await folder().run([])).toMatchObject({ code: 2, stderr: expect.stringContaining('--vault') });
    expect((await folder().refuses([])).code).toBe('no_vault');
  });

  it('says how to begin in an empty vault', async () => {
    expect(await vault().ok([])).toContain('no topics yet');
  });
});

describe('output', () => {
  const trapped = () => vault({ 'kb/a.md': node('a').replace('About a', `About ${ESCAPE}]0;x\u0007 \u009b2J`) });

  it.each([[[]], [['due']], [['list']], [['show', 'a']], [['show', 'a', '--json']]])(
    '%j prints no control character from a note',
    async (args) => {
      expect(await trapped().ok(args)).not.toMatch(/[^\P{Cc}\n]/u);
      expect(await trapped().ok(args, { color: true })).not.toContain(`${ESCAPE}]`);
    },
  );

  it.each([[['lint']], [['lint', '--format', 'github']]])('%j prints none from a finding either', async (args) => {
    const out = await vault({ 'kb/a.md': `${node('a')}\n[[b${ESCAPE}c\u009b2J]]\n` }).ok(args);
    expect(out).toContain('broken-link');
    expect(out).toContain('b\\u001bc\\u009b2J');
    expect(out).not.toMatch(/[^\P{Cc}\n]/u);
  });

  it('keeps the exact text in JSON', async () => {
    expect((await trapped().json(['show', 'a'])).title).toContain('\u009b2J');
  });

  it('is coloured on a terminal unless --no-color is given', async () => {
    const v = vault({ 'kb/a.md': node('a') });
    const args = ['record', 'a', '--result', 'pass'];
    expect(await v.ok(args, { color: true })).toContain(`${ESCAPE}[32mreviewing`);
    expect(await v.ok([...args, '--no-color'], { color: true })).not.toContain(ESCAPE);
  });

  it('quotes a suggested command so that a shell takes its words as they are', () => {
    expect(commandLine('show', ['堆', 'a b', "$it's"])).toBe(`lstack show 堆 "a b" '$it'\\''s'`);
  });
});

describe('help and version', () => {
  it('need no vault', async () => {
    const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
    expect(await folder().json(['version'])).toEqual({ version });
    expect(await folder().ok(['--version'])).toBe(`${version}\n`);
    expect(await folder().ok(['help', 'record'])).toContain('Examples:');
  });

  it('list no command that the manual lacks', async () => {
    const names = [...(await folder().ok(['--help'])).matchAll(/^ {2}(?!lstack|help)([a-z][a-z-]+)(?: [[<]| {2})/gm)];
    const manual = fs.readFileSync('docs/reference/commands.md', 'utf8');
    expect(names.length).toBeGreaterThan(10);
    for (const [, name] of names) expect(manual).toContain(`\`${name}`);
  });
});
