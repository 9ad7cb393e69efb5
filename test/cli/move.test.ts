import { describe, expect, it } from 'vitest';
import { node, vault } from '../vault.ts';

const RENAME = ['move', 'heaps', '--to', 'binary-heaps', '--yes'];
const FILES = {
  'kb/trees.md': node('trees'),
  'kb/heaps.md': `${node('heaps')}\n![A heap](heaps/a%20heap.png) [Week 1](../notes/week.md#top)\n`,
  'kb/heaps/sift.md': `${node('sift', { prereqs: ['heaps'] })}\n[Up](../heaps.md) [Trees](../trees.md)\n`,
  'kb/heaps/a heap.png': Uint8Array.of(137, 0, 255),
  'notes/week.md': 'See [[heaps]].\n',
  'log/2026-03-01-1.md': '[Heaps](../kb/heaps.md)\n',
};

describe('move', () => {
  it('previews moved files by name, names the files it leaves alone, and is undone whole', async () => {
    const v = vault(FILES);
    const { preview, parts } = await v.json(RENAME.slice(0, -1));
    expect(parts).toHaveLength(1);
    expect(preview).toContain('- kb/heaps/a heap.png → kb/binary-heaps/a heap.png');
    expect(preview).toContain('- id: heaps → binary-heaps');
    expect(preview).toContain('- log/2026-03-01-1.md\n- notes/week.md');
    expect(preview).not.toContain('What heaps is');
    await v.ok(['apply']);
    expect(v.has('kb/heaps')).toBe(false);
    expect(v.read('kb/binary-heaps/sift.md')).toBe(
      FILES['kb/heaps/sift.md'].replace('[heaps]', '[binary-heaps]').replace('/heaps.md', '/binary-heaps.md'),
    );
    expect(v.read('notes/week.md')).toBe(FILES['notes/week.md']);
    expect(
      (await v.json(['lint'])).findings.filter(({ rule }: { rule: string }) => /link|id|prereq/.test(rule)),
    ).toEqual([]);
    await v.ok(['undo']);
    expect(v.read('kb/heaps.md')).toBe(FILES['kb/heaps.md']);
    expect(v.has('kb/binary-heaps')).toBe(false);
  });

  it('keeps relative links true under another parent, and back at the top', async () => {
    const v = vault(FILES);
    await v.ok(['move', 'heaps', '--parent', 'trees', '--yes']);
    expect(v.read('kb/trees/heaps.md')).toContain('(heaps/a%20heap.png) [Week 1](../../notes/week.md#top)');
    expect(v.read('kb/trees/heaps/sift.md')).toContain('[Up](../heaps.md) [Trees](../../trees.md)');
    expect(v.evidence()).toEqual([]);
    await v.ok(['move', 'heaps', '--root', '--yes']);
    expect(v.read('kb/heaps.md')).toBe(FILES['kb/heaps.md']);
    expect((await v.json(['move', 'heaps', '--root'])).proposal).toBeNull();
  });

  it.each([
    '---\nprereqs:\n  - "[[@|Heaps]]" # first\n  - trees\nsee: \'[[@#Cards]]\'\n---\n',
    '---\r\nprereqs: trees, @\r\n---\r\n[[@]]\r\n',
    '---\nprereqs: [[@]]\n---\n',
    '---\nprereqs: ["[Heaps](@.md)", kb/@/sift]\n---\n',
    '[[@#^b1|them]] ![[kb/@#Cards]] [[@/sift]] [[sift]] [a](<@/a heap.png> "A") | [[@\\|b]] |\n',
    '`[[heaps]]` and heaps, [[@.md]]\n\n```\n[[heaps]]\n```\n',
  ])('follows in the style of %j', async (text) => {
    const v = vault({ ...FILES, 'kb/other.md': text.replaceAll('@', 'heaps') });
    await v.ok(RENAME);
    expect(v.read('kb/other.md')).toBe(text.replaceAll('@', 'binary-heaps'));
  });

  it('does not let the new name capture a link to another file', async () => {
    const v = vault({ ...FILES, 'kb/other.md': '[[week]] [[heaps]]\n' });
    await v.ok(['move', 'heaps', '--to', 'week', '--yes']);
    expect(v.read('kb/other.md')).toBe('[[notes/week]] [[week]]\n');
  });

  it.each([
    [
      'a.json',
      '// mine\n[{"id":1,"node":"@","type":"subjective","question":"node: heaps","answer":"x",\n"assets":[{"path":"kb/@/a heap.png","role":"figure"}],},]\n',
    ],
    [
      'a.yaml',
      '- id: 1\n  node: "[[@]]" # mine\n  type: subjective\n  question: |\n    node: heaps\n  answer: heaps\n',
    ],
  ])('follows in the bank %s', async (name, text) => {
    const v = vault({ ...FILES, [`problems/bank/${name}`]: text.replaceAll('@', 'heaps') });
    await v.ok(RENAME);
    expect(v.read(`problems/bank/${name}`)).toBe(text.replaceAll('@', 'binary-heaps'));
    expect((await v.json(['show', 'binary-heaps'])).bank).toHaveLength(1);
  });

  it.each([
    [['--parent', 'sift'], 'own branch'],
    [['--to', 'Trees'], 'kb/trees.md'],
    [['--to', '../out'], '../out'],
    [['--to', 'index'], 'index'],
    [['--to', 'Heaps'], 'letter case'],
    [['--root', '--parent', 'trees'], '--root'],
    [[], '--to'],
  ])('refuses %j', async (flags, why) => {
    expect((await vault(FILES).refuses(['move', 'heaps', ...flags])).message).toContain(why);
  });

  it('refuses a branch with an unreadable node', async () => {
    const v = vault({ ...FILES, 'kb/heaps/bad.md': '---\nstatus: [\n---\n' });
    expect((await v.refuses(RENAME)).message).toContain('kb/heaps/bad.md');
  });
});
