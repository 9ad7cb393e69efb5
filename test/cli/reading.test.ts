import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { deck, NEW, node, type TestVault, tempDir, vault } from '../vault.ts';

const ids = async (v: TestVault, ...words: string[]) =>
  (await v.json(['list', ...words])).nodes.map(({ id }: { id: string }) => id);

const conflictWarnings = async (v: TestVault) =>
  JSON.parse((await v.run(['lint', '--json'])).stdout)
    .findings.filter(({ rule }: { rule: string }) => rule === 'conflict-copy')
    .map(({ path }: { path: string }) => path);

describe('due', () => {
  it('puts each node in one list, with paths from kb/', async () => {
    const v = vault({
      'kb/a.md': node('a', { confidence: 4 }),
      'kb/a/b.md': node('b', { ...NEW, prereqs: ['a'] }),
      'kb/c.md': node('c', NEW),
      'kb/d.md': node('d', { next_review: '2026-03-20' }),
      'kb/e.md': node('e', { ...NEW, status: 'learning', last_studied: '2026-03-01' }),
    });
    expect(await v.json(['due'])).toMatchObject({
      budget: { minutes: 45, reviews: 2, new: 1 },
      due: [{ id: 'a', overdue_days: 0, gap: true }],
      blocked: [{ path: 'a/b.md', needs: [{ id: 'a', status: 'learning' }] }],
      frontier: [{ id: 'c' }],
      coming: [{ id: 'd', on: '2026-03-20' }],
      never_tested: [{ id: 'e', since: '2026-03-01' }],
    });
  });

  it('prints the queue, names an unreadable node and exits 1', async () => {
    const v = vault({ 'kb/a.md': node('a'), 'kb/b.md': node('b', { status: 'done' }) });
    const { code, stdout } = await v.run(['due', '--json']);
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({ due: [{ id: 'a' }], unreadable: [{ path: 'b.md', line: 4 }] });
    expect((await v.run(['due'])).stderr).toContain('kb/b.md:4');
  });

  it('shortens a long list unless --all is given', async () => {
    const v = vault(Object.fromEntries([...'abcdefghi'].map((id) => [`kb/${id}.md`, node(id, NEW)])));
    expect(await v.ok(['due'])).toContain('and 4 more');
    expect(await v.ok(['due', '--all'])).toContain('About i');
  });
});

describe('show and list', () => {
  it('show finds a node by its title and suggests a near miss', async () => {
    const v = vault({ 'kb/heaps.md': node('heaps') });
    const cards = [{ front: 'Question heaps-1', back: 'key-heaps-1' }];
    expect(await v.json(['show', 'ABOUT heaps'])).toMatchObject({ path: 'kb/heaps.md', status: 'learning', cards });
    expect(await v.refuses(['show', 'haeps'])).toMatchObject({ exit: 1, message: expect.stringContaining('"heaps"') });
  });

  it('list counts cards, and keeps the nodes with every word', async () => {
    const v = vault({ 'kb/a.md': node('a', {}, deck('a', 3)), 'kb/b.md': node('b', {}, 'Red fox::Quick') });
    expect((await v.json(['list'])).nodes).toMatchObject([{ cards: 3, bank: 0 }, { cards: 1 }]);
    expect(await ids(v, 'quick', 'RED')).toEqual(['b']);
    expect((await v.json(['list', '-'], { input: 'fox\n' })).nodes).toMatchObject([{ id: 'b' }]);
  });
});

describe('what counts as a node', () => {
  it('leaves out attachments, dot files, drawings and ignored files', async () => {
    const v = vault({
      'lstack.yaml': 'ignore: [templates/, kb/drafts/**, "*.tmp.md"]\n',
      'kb/a.md': node('a'),
      'kb/a/figure.png': 'png',
      'kb/a/x.tmp.md': 'x',
      'kb/a/templates/t.md': 't',
      'kb/drafts/d.md': 'd',
      'kb/.trash/b.md': node('b'),
      'kb/._a.md': 'resource fork',
      'kb/sketch.excalidraw.md': 'drawing',
      'kb/renamed.md': '---\nexcalidraw-plugin: parsed\n---\n',
    });
    expect(await ids(v)).toEqual(['a']);
  });

  it.each([
    'a.sync-conflict-20260309-080000-QWERTY1.md',
    'a (Conflicted copy tablet 202603090800).md',
    "a (laptop's conflicted copy 2026-03-09).md",
    'a (Case Conflict).md',
    'a 2.md',
    'a(1).md',
    'a-DESKTOP-4F2K.md',
  ])('takes "%s" for a conflict copy', async (name) => {
    const v = vault({ 'kb/a.md': node('a'), [`kb/${name}`]: node('a', { hint_count: 1 }) });
    expect(await ids(v)).toEqual(['a']);
    expect(await conflictWarnings(v)).toEqual([`kb/${name}`]);
  });

  it('keeps numbered notes that are no copies', async () => {
    const v = vault({ 'kb/Week.md': 'One', 'kb/Week 2.md': 'Two', 'kb/Week 3.md': node('Week 3') });
    expect(await ids(v)).toEqual(['Week', 'Week 2', 'Week 3']);
  });

  it('takes a copy of a view for a conflict copy', async () => {
    const v = vault({ 'kb/a.md': node('a') });
    await v.ok(['build']);
    v.write('kb/today 2.md', v.read('kb/today.md'));
    expect(await ids(v)).toEqual(['a']);
    expect(await conflictWarnings(v)).toEqual(['kb/today 2.md']);
  });

  it('follows links to notes and folders, ends at a loop, and names a link to nothing', async () => {
    const v = vault({ 'kb/a.md': node('a'), 'elsewhere/b.md': node('b') });
    const shelf = tempDir();
    fs.writeFileSync(`${shelf}/c.md`, node('c'));
    fs.symlinkSync(v.path('elsewhere/b.md'), v.path('kb/b.md'));
    fs.symlinkSync(shelf, v.path('kb/shelf (old)'));
    fs.symlinkSync(shelf, `${shelf}/again`);
    fs.symlinkSync(v.root, v.path('kb/up'));
    fs.symlinkSync('nowhere.md', v.path('kb/gone.md'));
    expect(await ids(v)).toEqual(['a', 'b', 'c']);
    expect((await v.json(['list'])).unreadable).toMatchObject([{ path: 'kb/gone.md' }]);
  });

  it('reads a long note whole, and names one over the limit', async () => {
    const v = vault({ 'kb/long.md': node('long', {}, deck('long', 3000)), 'kb/huge.md': '' });
    fs.truncateSync(v.path('kb/huge.md'), 11 * 2 ** 20);
    expect(await v.json(['list'])).toMatchObject({
      nodes: [{ id: 'long', cards: 3000 }],
      unreadable: [{ path: 'kb/huge.md', message: expect.stringContaining('10 MB') }],
    });
  });
});

describe('naming and reading a node safely', () => {
  it('show --no-cards gives the notes and no answer, as text and as JSON', async () => {
    const v = vault({ 'kb/a.md': node('a') });
    for (const format of [[], ['--json']]) {
      const out = await v.ok(['show', 'a', '--no-cards', ...format]);
      expect(out).toContain('What a is.');
      expect(out).not.toMatch(/key-a|cards/i);
    }
  });

  it('a title can come from standard input', async () => {
    const v = vault({ 'kb/a.md': node('a').replace('About a', () => 'The `$x$` trick') });
    const input = 'the `$x$` trick\n';
    expect(await v.json(['show', '-'], { input })).toMatchObject({ id: 'a' });
    expect(await v.json(['study', '-'], { input })).toMatchObject({ parts: [{ key: 'a' }] });
  });
});
