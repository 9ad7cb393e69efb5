import { describe, expect, it } from 'vitest';
import { node, vault } from '../vault.ts';

describe('build', () => {
  it('writes the nine views, and then only those that change', async () => {
    const v = vault({ 'kb/a.md': node('a') });
    expect((await v.json(['build'])).written).toHaveLength(9);
    expect(await v.json(['build'])).toMatchObject({ nodes: 1, written: [] });
    v.write('kb/a.md', `${node('a')}\n## Terms\n- heap :: a tree kept in an array\n`);
    expect((await v.json(['build'])).written).toEqual(['kb/glossary.md']);
  });

  it("keeps and names the learner's file at a view's name", async () => {
    const v = vault({ 'kb/graph.md': node('graph') });
    expect(await v.run(['build'])).toMatchObject({ code: 0, stderr: expect.stringContaining('kb/graph.md') });
    expect(v.read('kb/graph.md')).toBe(node('graph'));
    expect(v.read('kb/index.md')).toContain('About graph');
  });

  it('--check judges the views by their own date, and writes nothing', async () => {
    const v = vault({ 'kb/a.md': node('a') });
    expect((await v.refuses(['build', '--check'])).code).toBe('stale');
    expect(v.has('kb/index.md')).toBe(false);
    await v.ok(['build']);
    v.setDay('2026-06-01');
    v.write('kb/index.md', v.read('kb/index.md').replaceAll('\n', '\r\n'));
    await v.ok(['build', '--check']);
    v.write('kb/b.md', node('b'));
    expect(await v.refuses(['build', '--check'])).toMatchObject({ exit: 1, message: expect.stringContaining('index') });
  });
});

describe('lint', () => {
  it('fails on a warning only with --strict', async () => {
    const v = vault({ 'kb/a.md': 'No frontmatter.\n' });
    expect(await v.ok(['lint'])).toContain('WARN kb/a.md:1:');
    const strict = await v.run(['lint', '--strict', '--format', 'github']);
    expect(strict).toMatchObject({ code: 1, stdout: expect.stringContaining('::warning file=kb/a.md,line=1') });
  });

  it('sees the files in and around kb/ that a link may name', async () => {
    const links = '\n![](a/one.png) ![](../assets/two.png) ![](three.png)\n';
    const v = vault({ 'kb/a.md': node('a').replace('is.', `is.${links}`), 'kb/a/one.png': '', 'assets/two.png': '' });
    expect((await v.ok(['lint'])).match(/\w+\.png/g)).toEqual(['three.png']);
  });

  it('--fix is an ordinary proposal', async () => {
    const v = vault({ 'kb/renamed.md': node('old') });
    const { proposal } = await v.json(['lint', '--fix']);
    expect(v.read('kb/renamed.md')).toBe(node('old'));
    await v.ok(['apply', proposal]);
    expect(v.read('kb/renamed.md')).toBe(node('old').replace('id: old', 'id: renamed'));
    expect((await v.json(['lint', '--fix'])).proposal).toBeNull();
  });
});
