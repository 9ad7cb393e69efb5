import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bundle } from '../../scripts/bundle/bundle.mjs';
import { withInstallFiles } from '../../scripts/bundle/install-files.mjs';
import { publish } from '../../scripts/bundle/publish.mjs';
import { undo } from '../../src/actions/edit/decide.ts';
import { hashOf } from '../../src/core/digest.ts';
import { reviewer } from '../quiz/reviewer.ts';
import { folder, node, type TestVault, vault } from '../vault.ts';

const QUIZ = '.claude/skills/quiz/SKILL.md';
const SLOW = { timeout: 60_000 };
let lib = '';

beforeAll(async () => {
  lib = fs.mkdtempSync(path.join(os.tmpdir(), 'lstack-lib-'));
  publish(lib, withInstallFiles(await bundle(path.resolve('src/cli/bin.ts'))), null);
}, SLOW.timeout);
afterAll(() => fs.rmSync(lib, { recursive: true }));

/** Only a built program has the files that it hands out. */
function installed(v: TestVault, args: string[], program = path.join(lib, 'bin.cjs')) {
  const options = { cwd: v.root, encoding: 'utf8' } as const;
  const { stdout, stderr } = spawnSync(
    process.execPath,
    [program, '--json', '--today', '2027-01-10', ...args],
    options,
  );
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

function hashes(v: TestVault) {
  const names = fs.readdirSync(v.root, { recursive: true, encoding: 'utf8' }).map((name) => name.replaceAll('\\', '/'));
  const files = names.filter((name) => !name.startsWith('.lstack/state') && fs.statSync(v.path(name)).isFile());
  return Object.fromEntries(files.map((name) => [name, hashOf(fs.readFileSync(v.path(name)))]));
}

describe('init', SLOW, () => {
  test('writes nothing before a yes, and a no leaves the folder empty', async () => {
    const v = folder();
    expect(installed(v, ['init']).applied).toBe(false);
    expect(hashes(v)).toEqual({});
    await v.ok(['discard']);
    expect(fs.readdirSync(v.root)).toEqual([]);
  });

  test('is applied before there is a vault, and keeps any title as text', async () => {
    const v = folder();
    const title = 'C#: $& "notes"';
    const { proposal } = installed(v, ['init', 'new', '--title', title]);
    await v.ok(['apply', proposal, '--vault', 'new']);
    await v.ok(['lint', '--strict', '--vault', 'new']);
    expect(v.read('new/lstack.yaml')).toContain(`title: '${title}'`);
    expect(v.has('new/sources') && v.has(`new/${QUIZ}`)).toBe(true);
  });

  test("keeps the learner's files, and says what to add to them", () => {
    const v = folder();
    for (const file of ['AGENTS.md', 'CLAUDE.md', 'MISSION.md', 'sources/graphs.md', QUIZ]) v.write(file, 'Mine.\n');
    const before = hashes(v);
    const { preview, kept } = installed(v, ['init', '--example', '--yes']);
    expect(hashes(v)).toMatchObject(before);
    expect(kept).toHaveLength(5);
    expect(preview).toMatch(/Read \.lstack\/tutor\.md[\s\S]*CLAUDE\.md.*@AGENTS\.md/);
  });

  test("a vault's own copy starts the example elsewhere, which lints clean and can be undone", async () => {
    const [first, second] = [folder(), folder()];
    installed(first, ['init', '--yes']);
    const own = first.path('.lstack/lstack.mjs');
    expect(installed(first, ['upgrade'], own)).toMatchObject({
      proposal: null,
      preview: expect.stringContaining('own copy'),
    });
    installed(second, ['init', '--example', '--yes'], own);
    await second.ok(['lint', '--today', '2027-01-10']);
    expect(second.has('sources/graphs.md') && second.has('assets/search-tree.svg')).toBe(true);
    expect(second.has('log/evidence')).toBe(false);
    await second.ok(['undo']);
    expect(second.has('sources/graphs.md') || second.has('lstack.yaml')).toBe(false);
    expect(second.has('kb') || second.has('progress')).toBe(false);
  });

  test("undoing it removes the generated pages, and keeps the learner's own at such a name", async () => {
    const v = folder();
    v.write('kb/index.md', '# Mine\n');
    installed(v, ['init', '--yes']);
    expect(v.has('kb/today.md')).toBe(true);
    await v.ok(['undo']);
    expect(fs.readdirSync(v.path('kb'))).toEqual(['index.md']);
  });
});

describe('upgrade', SLOW, () => {
  const original = () => vault({ '.lstack/VERSION': '0.1.0\n', 'kb/a.md': node('a'), [QUIZ]: 'Old.\n' });

  test("backs up the original tool's skills, touches no node, and can be undone", async () => {
    const v = original();
    const { backups } = installed(v, ['upgrade']);
    await v.ok(['apply']);
    expect(v.read(`${backups[0].backup}/SKILL.md`)).toBe('Old.\n');
    expect(v.read(QUIZ)).toContain('name: quiz');
    expect(v.read('kb/a.md')).toBe(node('a'));
    await v.ok(['undo']);
    expect([v.read(QUIZ), v.read('.lstack/VERSION'), v.has('.lstack/lib')]).toEqual(['Old.\n', '0.1.0\n', false]);
  });

  test('keeps them when asked, on later upgrades too', () => {
    const v = original();
    installed(v, ['upgrade', '--skills', 'keep', '--yes']);
    expect(installed(v, ['upgrade', '--yes']).kept).toEqual(['.claude/skills/quiz']);
    expect(v.read(QUIZ)).toBe('Old.\n');
  });

  test('refreshes an untouched skill, leaves an edited or linked one, and removes stale chunks', () => {
    const v = folder();
    installed(v, ['init', '--yes']);
    fs.rmSync(v.path('.agents/skills/hint'), { recursive: true });
    v.write('.agents/skills/hint/SKILL.md', 'Old.\n');
    const manifest = JSON.parse(v.read('.lstack/skills.json'));
    manifest['.agents/skills/hint'] = hashOf(`SKILL.md ${hashOf('Old.\n')}`);
    v.write('.lstack/skills.json', JSON.stringify(manifest));
    v.write(QUIZ, 'Mine.\n');
    fs.rmSync(v.path('.claude/skills/drill'), { recursive: true });
    v.write('mine/SKILL.md', 'Linked.\n');
    fs.symlinkSync(v.path('mine'), v.path('.claude/skills/drill'), 'junction');
    v.write('.lstack/lib/chunk-OLD.mjs', '');

    expect(installed(v, ['upgrade', '--yes']).kept).toEqual(['.claude/skills/quiz', '.claude/skills/drill']);
    expect(v.read('.agents/skills/hint/SKILL.md')).toContain('name: hint');
    expect([v.read(QUIZ), v.read('mine/SKILL.md')]).toEqual(['Mine.\n', 'Linked.\n']);
    expect(v.has('.lstack/lib/chunk-OLD.mjs')).toBe(false);
  });

  test('removes a skill that is no longer shipped, and an edited copy only when asked', () => {
    const v = folder();
    installed(v, ['init', '--yes']);
    const [untouched, edited] = ['.agents/skills/voice', '.claude/skills/voice'];
    const asInstalled = hashOf(`SKILL.md ${hashOf('Old.\n')}`);
    const manifest = { ...JSON.parse(v.read('.lstack/skills.json')), [untouched]: asInstalled, [edited]: asInstalled };
    v.write('.lstack/skills.json', JSON.stringify(manifest));
    v.write(`${untouched}/SKILL.md`, 'Old.\n');
    v.write(`${edited}/SKILL.md`, 'Mine.\n');

    expect(installed(v, ['upgrade', '--yes'])).toMatchObject({
      preview: expect.stringContaining('voice (removed)'),
      kept: [edited],
    });
    expect([v.has(untouched), v.has(edited)]).toEqual([false, true]);
    const { backups } = installed(v, ['upgrade', '--skills', 'replace', '--yes']);
    expect([v.has(edited), v.read(`${backups[0].backup}/SKILL.md`)]).toEqual([false, 'Mine.\n']);
  });

  test("removes the original tool's voice skill, but not a learner's own of that name", () => {
    const v = original();
    const voice = '.claude/skills/voice/SKILL.md';
    v.write(voice, 'Old.\n');
    installed(v, ['upgrade', '--yes']);
    expect(v.has(voice)).toBe(false);
    v.write(voice, 'Mine.\n');
    installed(v, ['upgrade', '--skills', 'replace', '--yes']);
    expect(v.read(voice)).toBe('Mine.\n');
  });

  test('refuses a downgrade', async () => {
    expect((await vault({ '.lstack/VERSION': '99.0.0\n' }).refuses(['upgrade'])).message).toContain('99.0.0');
  });
});

describe('init --adopt', SLOW, () => {
  const PLUGIN = '.obsidian/plugins/obsidian-spaced-repetition/data.json';
  const NOTES = {
    'Biology/Cells.md': '#flashcards\n\nPowerhouse?::Mitochondrion\n<!--SR:!2027-02-01,30,250-->\n\nWall?::Cellulose\n',
    'Diary/Monday.md': 'A ==long== walk.\n',
  };
  function notes(files: Record<string, string>) {
    const v = folder();
    for (const [file, text] of Object.entries(files)) v.write(file, text);
    return v;
  }
  const visible = (v: TestVault) =>
    fs
      .readdirSync(v.root)
      .filter((name) => name[0] !== '.')
      .sort();
  const ADOPT = ['init', '--adopt', '--yes'];

  test('adds one file and one folder, stays so through init and upgrade, and is undone', () => {
    const v = notes(NOTES);
    const before = hashes(v);
    expect(installed(v, ADOPT).preview).toContain('Found 1 note, 2 cards, 1 already reviewed.');
    expect(installed(v, ['init', '--yes']).proposal).toBeNull();
    expect(installed(v, ADOPT).proposal).toBeNull();
    expect(installed(v, ['upgrade', '--yes']).preview).not.toContain('AGENTS.md');
    expect(visible(v)).toEqual(['Biology', 'Diary', 'lstack', 'lstack.yaml']);
    expect(v.read('lstack/index.md')).toContain('[Cells](../Biology/Cells.md)');
    expect(v.has('lstack/progress/index.md')).toBe(true);
    installed(v, ['undo']);
    expect(visible(v)).toEqual(['Biology', 'Diary']);
    expect(hashes(v)).toMatchObject(before);
  });

  test('is undone only after a yes once its cards were answered', async () => {
    const v = notes(NOTES);
    installed(v, ADOPT);
    v.setDay('2027-01-11');
    await reviewer(v).run();
    expect(undo(v.context(), {})).toMatchObject({
      undone: false,
      summary: expect.stringMatching(/the setting up of this vault .* no longer studied, though no note is deleted/),
    });
    installed(v, ['undo', '--yes']);
    expect(v.has('lstack.yaml')).toBe(false);
  });

  test("follows Obsidian's settings, and takes a free name", () => {
    const settings = {
      flashcardTags: ['#deck'],
      noteFoldersToIgnore: ['Old (2020)'],
      flashcardTagsToIgnore: ['#done'],
    };
    const v = notes({
      [PLUGIN]: JSON.stringify({ settings }),
      '.obsidian/templates.json': '{"folder": "Templates"}',
      'Lstack/Ideas.md': '#deck/a\n\nA?::B\n',
      'Old (2020)/a.md': '#deck\n\nA?::B\n',
      'Templates/Deck.md': '#deck\n\nA?::B\n',
      'Done.md': '#deck #done\n\nA?::B\n',
      'notes/Kept.md': '#deck\n\nA?::B\n',
    });
    expect(installed(v, ADOPT).found).toMatchObject({ notes: 2, cards: 2, passed_over: [] });
    expect(v.has('lstack-2/today.md')).toBe(true);
  });

  test('makes topics of the folders that hold cards, if the plugin does', () => {
    const settings = JSON.stringify({ settings: { convertFoldersToDecks: true } });
    const v = notes({
      [PLUGIN]: settings,
      'Maths/Sets.md': 'A?::B\n',
      'Notes/Cells.md': 'C?::D\n',
      'Diary/Monday.md': 'A walk.\n',
    });
    expect(installed(v, ADOPT).found).toMatchObject({ notes: 2, cards: 2 });
  });

  test.each([
    ['FSRS', 0.85, 0.85],
    ['FSRS', 0.5, 0.7],
    ['FSRS', 'high', 0.9],
    ['SM-2-OSR', 0.85, 0.9],
  ])('under %s, takes a desired retention of %s as %s', (algorithm, fsrsDesiredRetention, retention) => {
    const v = notes({ ...NOTES, [PLUGIN]: JSON.stringify({ settings: { algorithm, fsrsDesiredRetention } }) });
    expect(installed(v, ADOPT).preview.includes('desired retention')).toBe(retention !== 0.9);
    expect(v.read('lstack.yaml')).toContain(`  retention: ${retention}\n`);
  });

  test('names the topics in which it found no card', () => {
    const { found, preview } = installed(notes({ ...NOTES, 'Quiz.md': '#flashcards\n\n> [!question] Why?\n' }), ADOPT);
    expect(found).toMatchObject({ notes: 2, without_cards: ['Quiz.md'] });
    expect(preview).toContain('No card was found in Quiz.md.');
  });

  test('says how to tag a note when none is', () => {
    expect(installed(notes({ 'a.md': 'Prose.\n' }), ['init', '--adopt']).preview).toContain(
      'when you write #flashcards in it',
    );
  });

  test('is offered by plain init, and still works after it', () => {
    const v = notes(NOTES);
    expect(installed(v, ['init', '--yes']).preview).toContain('lstack init --adopt');
    installed(v, ADOPT);
    expect(installed(v, ['due']).frontier).toMatchObject([{ path: 'Biology/Cells.md' }]);
  });

  test('refuses a vault whose nodes would lose their ids', () => {
    const v = vault({ ...NOTES, 'kb/a.md': node('a') });
    expect(installed(v, ADOPT).error).toMatchObject({ code: 'refused' });
  });
});
