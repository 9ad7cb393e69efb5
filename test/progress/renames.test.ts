import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readHistory } from '../../src/vault/evidence/history.ts';
import { sit, vaultOf } from '../quiz/sit.ts';
import type { TestVault } from '../vault.ts';

const rename = (v: TestVault, from: string, to: string) => v.ok(['move', from, '--to', to, '--yes']);
const answered = async (v: TestVault, id: string) => (await v.json(['show', id])).history.total;

describe('history after a rename', () => {
  it('follows a swap, and an undo', async () => {
    const v = vaultOf({ a: 3, b: 2 });
    await sit(v).whole(['a'], '++-');
    await v.ok(['apply']);
    await sit(v).whole(['b'], '++');
    await v.ok(['apply']);
    await rename(v, 'a', 'c');
    await rename(v, 'b', 'a');
    await rename(v, 'c', 'b');
    expect((await v.json(['show', 'b'])).history).toMatchObject({ total: 3, open_mistakes: 1, recorded: [{}] });
    expect(await answered(v, 'a')).toBe(2);
    expect(readHistory(v.store).answers.filter(({ node }) => node === 'b')).toHaveLength(3);
    await v.ok(['undo']);
    expect(await answered(v, 'c')).toBe(3);
  });

  it('names the new id in progress', async () => {
    const v = vaultOf({ heaps: 3 });
    await sit(v).whole(['heaps'], '++-');
    const before = await v.ok(['--json', 'progress']);
    await rename(v, 'heaps', 'piles');
    const after = await v.ok(['--json', 'progress']);
    expect(after).toContain('"piles#');
    expect(after.replaceAll('piles', 'heaps')).toBe(before);
  });

  it('scores an open quiz once, on its own node, though another has taken the name', async () => {
    const v = vaultOf({ a: 3, b: 1 });
    const q = sit(v);
    await q.start('a');
    await q.play('+');
    await rename(v, 'a', 'c');
    await rename(v, 'b', 'a');
    await q.play('++');
    await q.finish('--yes');
    expect(await v.json(['show', 'c'])).toMatchObject({ last_result: '3/3', history: { total: 3, recorded: [{}] } });
    expect(await v.json(['show', 'a'])).toMatchObject({ last_result: '1/4', history: { total: 0 } });
    expect((await q.finish()).proposal).toBeNull();
  });

  it('previews an unapplied quiz afresh', async () => {
    const v = vaultOf({ a: 3 });
    await sit(v).whole(['a'], '+++');
    await rename(v, 'a', 'c');
    expect((await v.refuses(['apply'])).message).toContain('proctor finish');
    await sit(v).finish('--yes');
    expect(v.read('kb/c.md')).toContain('3/3');
  });

  it('stays with a card whose link was rewritten', async () => {
    const v = vaultOf({ a: 'Question a-1 on [[b]]::key-a-1', b: 1 });
    await sit(v).whole(['a'], '-');
    await rename(v, 'b', 'c');
    const [card] = (await v.json(['show', 'a'])).cards;
    expect(card.front).toContain('[[c]]');
    expect(card.due).toBe('2026-03-11');
    expect((await v.json(['progress'])).open_mistakes).toMatchObject([{ question: `a#${card.id}` }]);
    expect((await v.json(['export', '--format', 'history'])).text).toContain(card.id);
  });

  it('keeps a faulty question withheld, and reported', async () => {
    const v = vaultOf({ a: 3 });
    await sit(v).start('a');
    await sit(v).next();
    await sit(v).step('void', '--faulty', '--reason', 'wrong key');
    await rename(v, 'a', 'c');
    expect((await v.json(['lint'])).findings).toContainEqual(expect.objectContaining({ rule: 'withheld' }));
  });

  it('follows a rename in an editor once lint has fixed the id', async () => {
    const v = vaultOf({ a: 3 });
    await sit(v).whole(['a'], '+++');
    fs.renameSync(v.path('kb/a.md'), v.path('kb/c.md'));
    await v.run(['lint', '--fix', '--yes']);
    expect(await answered(v, 'c')).toBe(3);
  });
});
