import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { deck, folder, keyOf, node, type TestVault, vault } from '../vault.ts';

const ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '', GIT_CONFIG_NOSYSTEM: '1' };
const git = (v: TestVault, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.org', ...args], {
    cwd: v.root,
    env: ENV,
    encoding: 'utf8',
    stdio: 'pipe',
  });

function commit(v: TestVault) {
  git(v, 'add', '-A');
  git(v, 'commit', '-m', 'study');
}

function cloneOf(v: TestVault) {
  const clone = folder();
  git(clone, 'clone', v.root, '.');
  return clone;
}

async function adopted() {
  const v = folder();
  for (const id of ['a', 'b']) v.write(`${id}.md`, `#flashcards\n\n${deck(id, 3)}`);
  await v.ok(['init', '--adopt', '--yes']);
  return v;
}

async function withTopics(v: TestVault, command: string) {
  for (const id of ['a', 'b']) v.write(`kb/${id}.md`, node(id, {}, deck(id, 3)));
  await v.ok([command, '--yes']);
  return v;
}

const LAYOUTS: Record<string, () => Promise<TestVault>> = {
  init: () => withTopics(folder(), 'init'),
  upgrade: () => withTopics(vault({}), 'upgrade'),
  'init --adopt': adopted,
  'a home with a space and brackets': async () => {
    const v = await adopted();
    await v.ok(['set', '--settings', 'layout.home=My [study] é', '--yes']);
    return v;
  },
};

/** Two commits, so that a rebase merges the views twice. */
async function study(v: TestVault, id: string, result: string) {
  await v.ok(['record', id, '--result', result, '--yes']);
  commit(v);
  await v.ok(['add', id, '--cards', `Question ${id}-9::${keyOf(`Question ${id}-9`)}`, '--yes']);
  await v.ok(['wrap-up', '--yes']);
  commit(v);
}

describe.each(['--no-rebase', '--rebase'])('git pull %s', (how) => {
  it.each(Object.entries(LAYOUTS))(
    'has no conflict after %s, and the next command mends the views',
    async (_, make) => {
      const laptop = await make();
      git(laptop, 'init');
      commit(laptop);
      const desktop = cloneOf(laptop);
      desktop.setDay('2026-03-10', '18:00');
      await study(laptop, 'a', '3/3');
      await study(desktop, 'b', '1/3');
      git(desktop, 'pull', how, '--no-edit');

      for (const v of [cloneOf(desktop), desktop]) {
        v.setDay('2026-03-10', '20:00');
        await v.ok(['lint']);
        expect((await v.refuses(['build', '--check'])).code).toBe('stale');
        expect(git(v, 'status', '--porcelain')).toBe('');
        expect((await v.json(['due'])).repairs).toEqual([]);
        expect((await v.json(['build'])).written).toEqual([]);
      }
    },
  );
});

describe('.gitattributes', () => {
  it("keeps the learner's bytes, line ends and rules, and leaves their own index.md out", async () => {
    const own = Buffer.from('# caf\xe9\r\nkb/today.md merge=ours\r\n*.pdf filter=lfs', 'latin1');
    const v = vault({ '.gitattributes': own, 'kb/index.md': '# Mine\n' });
    expect(await v.ok(['upgrade'])).toContain('/kb/graph.md merge=union');
    expect(fs.readFileSync(v.path('.gitattributes'))).toEqual(own);
    await v.ok(['upgrade', '--yes']);
    const after = fs.readFileSync(v.path('.gitattributes'));
    expect(after.subarray(0, own.length)).toEqual(own);
    expect(after.subarray(own.length).toString()).toMatch(/^\r\n#.*\r\n\/kb\/graph\.md merge=union\r\n/);
    expect(await v.ok(['upgrade'])).toContain('Nothing to change');

    await v.ok(['undo']);
    expect(fs.readFileSync(v.path('.gitattributes'))).toEqual(own);
    expect(v.has('.lstack/views-hash')).toBe(false);
  });

  it('is left alone, with a word of advice, if git cannot read it', async () => {
    const own = Buffer.from('\uFEFF* text=auto\r\n', 'utf16le');
    const v = vault({ '.gitattributes': own });
    expect(await v.ok(['upgrade', '--yes'])).toContain('.gitattributes stays as it is');
    expect(fs.readFileSync(v.path('.gitattributes'))).toEqual(own);
  });
});

it('an adopted vault with no copy of the program has no finding', async () => {
  const v = await adopted();
  fs.rmSync(v.path('.lstack'), { recursive: true });
  expect((await v.json(['lint'])).findings).toEqual([]);
});
