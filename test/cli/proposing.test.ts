import fs from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { NEW, node, TODAY, vault } from '../vault.ts';

const { confirm } = vi.hoisted(() => ({ confirm: vi.fn() }));
vi.mock('@clack/prompts', () => ({ confirm, isCancel: (answer: unknown) => typeof answer === 'symbol' }));

const PASS = ['record', 'a', '--result', '4/4'];
const oneNode = (fields = {}) => vault({ 'kb/a.md': node('a', fields) });

describe('a proposal', () => {
  it('changes nothing until the command that it names is run, and undo takes it back', async () => {
    const v = oneNode();
    const out = await v.ok([...PASS, '--confidence', '3']);
    expect(out).toContain('- status: learning → reviewing');
    expect(v.read('kb/a.md')).toBe(node('a'));
    expect(v.evidence()).toEqual([]);

    await v.ok(/lstack (apply \w+)/.exec(out)?.[1]?.split(' ') ?? []);
    expect(await v.json(['show', 'a'])).toMatchObject({ status: 'reviewing', next_review: '2026-03-13' });
    expect(v.read('kb/index.md')).toContain('2026-03-13');
    expect(v.evidence()).toMatchObject([{ node: 'a', what: 'test', result: '4/4', confidence: 3, delayed: true }]);

    await v.ok(['undo']);
    expect(v.read('kb/a.md')).toBe(node('a'));
    expect(v.read('kb/index.md')).not.toContain('2026-03-13');
  });

  it('that went stale gives way to its fresh preview', async () => {
    const v = oneNode();
    await v.ok(PASS);
    v.write('kb/a.md', `${node('a')}\nLater::kept\n`);
    expect(await v.refuses(['apply'])).toMatchObject({
      code: 'stale',
      message: expect.stringContaining(PASS.join(' ')),
    });
    await v.ok(PASS);
    await v.ok(['apply']);
    expect(v.read('kb/a.md')).toMatch(/status: reviewing[\s\S]*Later::kept/);
  });

  it('can be discarded', async () => {
    const v = oneNode();
    const { proposal } = await v.json(PASS);
    expect(await v.json(['discard'])).toEqual({ discarded: proposal });
    expect((await v.refuses(['apply', proposal])).exit).toBe(1);
  });

  it('is applied in part with --only, by id or title', async () => {
    const v = vault({ 'kb/a.md': node('x'), 'kb/b.md': node('y'), 'kb/c.md': node('z') });
    await v.ok(['lint', '--fix']);
    const applied = await v.json(['apply', '--only', 'a', '--only', 'about z']);
    expect(applied).toMatchObject({ applied: ['a', 'c'], pending: ['b'] });
    expect(v.read('kb/b.md')).toBe(node('y'));
  });

  it('is null when nothing would change', async () => {
    const v = oneNode();
    expect((await v.json(['study', 'a', '--yes'])).applied).toBe(true);
    expect(await v.json(['study', 'a', '--yes'])).toMatchObject({ proposal: null, applied: false });
  });

  it('is not left pending when --yes cannot write', async () => {
    const v = oneNode();
    fs.chmodSync(v.path('kb/a.md'), 0o444);
    expect(await v.refuses([...PASS, '--yes'])).toMatchObject({ exit: 1, message: expect.stringContaining('kb/a.md') });
    expect(v.read('kb/a.md')).toBe(node('a'));
    fs.chmodSync(v.path('kb/a.md'), 0o644);
    await v.refuses(['apply']);
  });
});

describe('on a terminal', () => {
  it.each([
    ['yes writes', true, 'reviewing', false],
    ['no drops the proposal', false, 'learning', false],
    ['Ctrl-C keeps it pending', Symbol('cancel'), 'learning', true],
  ])('%s', async (_title, answer, status, pending) => {
    const v = oneNode();
    confirm.mockResolvedValueOnce(answer);
    await v.ok(PASS, { interactive: true });
    expect((await v.json(['show', 'a'])).status).toBe(status);
    expect((await v.run(['discard'])).code === 0).toBe(pending);
  });

  it('--no-input asks nothing', async () => {
    expect(await oneNode().ok([...PASS, '--no-input'], { interactive: true })).toContain('lstack apply');
  });
});

describe('study, hint and give-up', () => {
  it('a test on the day of study is recorded but moves no status', async () => {
    const v = oneNode(NEW);
    await v.ok(['study', 'a', '--yes']);
    expect(await v.ok([...PASS, '--yes'])).toContain('because you studied it today');
    expect(await v.json(['show', 'a'])).toMatchObject({ status: 'learning', last_tested: TODAY });
    expect(v.evidence()).toMatchObject([{ type: 'looked' }, { what: 'study' }, { what: 'test', delayed: false }]);
  });

  it('a hint pulls the review closer', async () => {
    const v = oneNode({ next_review: '2026-04-01' });
    await v.ok(['hint', 'a', '--yes']);
    expect(await v.json(['show', 'a'])).toMatchObject({ hint_count: 1, next_review: '2026-03-11' });
  });

  it('giving up drops a step', async () => {
    const v = oneNode({ status: 'mastered', passes_in_a_row: 3 });
    await v.ok(['give-up', 'a', '--yes']);
    expect(await v.json(['show', 'a'])).toMatchObject({ status: 'reviewing', last_result: 'gave-up' });
    expect(v.evidence()).toMatchObject([{ what: 'give-up', on: TODAY }]);
  });
});
