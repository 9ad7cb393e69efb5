import fs from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { apply, undo } from '../../src/actions/edit/decide.ts';
import { diskError, killedBeforeWriting } from '../vault/faults.ts';
import { node, TODAY, vault } from '../vault.ts';

const NEXT_REVIEW = '2026-03-13';

async function proposed() {
  const v = vault({ 'kb/a.md': node('a') });
  await v.ok(['build']);
  await v.ok(['record', 'a', '--result', '4/4']);
  return v;
}

describe('the views', () => {
  it.each(['a.md', 'index.md'])('follow an apply killed before %s, at the next command of any kind', async (file) => {
    const v = await proposed();
    killedBeforeWriting(file, () => apply(v.context(), {}));
    expect(v.read('kb/index.md')).not.toContain(NEXT_REVIEW);
    await v.ok(['proctor', 'status', '--today', '2030-01-01']);
    expect(v.read('kb/index.md')).toContain(NEXT_REVIEW);
    expect(v.read('kb/today.md')).toContain(TODAY);

    v.write('kb/b.md', node('b'));
    await v.ok(['due']);
    expect(v.read('kb/index.md')).not.toContain('About b');
  });

  it('follow a killed undo', async () => {
    const v = await proposed();
    await v.ok(['apply']);
    killedBeforeWriting('a.md', () => undo(v.context(), {}));
    await v.ok(['list']);
    expect(v.read('kb/index.md')).not.toContain(NEXT_REVIEW);
  });

  it('are written though one of them is read-only, which is named once', async () => {
    const v = await proposed();
    const before = v.read('kb/today.md');
    fs.chmodSync(v.path('kb/index.md'), 0o444);
    expect((await v.json(['apply'])).warnings).toEqual([expect.stringContaining('kb/index.md: it is read-only')]);
    expect(v.read('kb/today.md')).not.toBe(before);
    expect((await v.run(['list'])).stderr).toBe('');
  });
});

it.each([['record', 'a', '--result', '1/2'], ['give-up', 'a'], ['wrap-up']])(
  '%s says that it could not count evidence of a newer format',
  async (...args) => {
    const v = vault({ 'kb/a.md': node('a'), 'log/evidence/new.jsonl': '{"v":99,"type":"verdict"}\n' });
    const { code, stderr } = await v.run(args);
    expect(code).toBe(0);
    expect(stderr).toMatch(/^warning: log\/evidence\/new.jsonl .*install a newer lstack.*\n$/);
  },
);

it.each([
  ['log/evidence', ['give-up', 'a']],
  ['.lstack/state/proposals', ['apply']],
  ['.lstack/state/undo', ['undo']],
])('a closed %s is named by its path in the vault', async (folder, args) => {
  const v = await proposed();
  const list = fs.readdirSync;
  const spy = vi.spyOn(fs, 'readdirSync').mockImplementation((path, options) => {
    if (path === v.path(folder)) throw diskError('EACCES');
    return list(path, options);
  });
  onTestFinished(() => spy.mockRestore());
  const message = expect.stringContaining(`Cannot read ${folder}/: you have no permission`);
  expect(await v.refuses(args)).toMatchObject({ code: 'unreadable', exit: 1, message });
});

it('counts the parts that are still pending when they are too many to name', async () => {
  const v = vault(Object.fromEntries([...'abcdefgh'].map((id) => [`kb/${id}.md`, `# ${id}\n`])));
  await v.ok(['lint', '--fix']);
  expect(await v.ok(['apply', '--only', 'a'])).toContain('Still pending: 7 parts.');
});
