import { describe, expect, test } from 'vitest';
import { setSettings } from '../../src/markdown/settings/edit.ts';
import { node, vault } from '../vault.ts';

const three = () =>
  vault({
    'kb/a.md': node('a', { prereqs: ['gone'] }),
    'kb/b.md': node('b', { prereqs: ['a'] }),
    'kb/c.md': 'Text\r\n',
  });

describe('a node', () => {
  test('gets values in their normal form, and keeps every other byte', async () => {
    const v = three();
    const changes = ['Kind=Fact', 'confidence=4', 'prereqs-=gone', 'prereqs+=[[C]]', 'sources+=Book, p. 3', 'title=-'];
    await v.ok(['set', 'a', ...changes, 'room=007', 'tags+=#x', 'tags+=y', '--yes'], { input: 'On $a$\n' });
    const fields = { kind: 'fact', confidence: 4, prereqs: ['c'], room: '"007"', tags: ['x', 'y'] };
    expect(v.read('kb/a.md')).toBe(
      node('a', fields)
        .replace('sources: []', 'sources:\n  - Book, p. 3')
        .replace('About a', () => 'On $a$'),
    );
    await v.ok(['set', 'a', 'room=', '--yes']);
    expect(v.read('kb/a.md')).not.toContain('room');
    expect((await v.json(['set', 'a', 'kind=fact', 'tags+=x'])).proposal).toBeNull();
  });

  test('without a heading or frontmatter gets both', async () => {
    const v = three();
    await v.ok(['set', 'c', 'title=Sea', 'order=2', '--yes']);
    expect(v.read('kb/c.md')).toBe('---\r\norder: 2\r\n---\r\n# Sea\r\n\r\nText\r\n');
  });

  test.each([
    ['status=mastered', 'lstack record'],
    ['Next Review=', 'lstack record'],
    ['hint_count=0', 'lstack hint'],
    ['sessions+=2026-01-01', 'lstack study'],
    ['id=z', 'lstack move'],
    ['parent=b', 'lstack move'],
    ['confidence=5', '1, 2, 3 or 4'],
    ['order=first', 'a number'],
    ['prerequisites=b', 'Did you mean prereqs'],
    ['prereqs+=bb', 'Did you mean "b"'],
    ['prereqs+=b', 'a → b → a'],
    ['prereqs=a', 'a → a'],
    ['prereqs-=c', 'does not hold'],
    ['kind+=fact', 'not a list'],
    ['title=', 'needs one'],
    ['kind', 'key=value'],
  ])('refuses %s', async (change, advice) => {
    expect((await three().refuses(['set', 'a', change, '--yes'])).message).toContain(advice);
  });
});

describe('the settings', () => {
  test('are written in their normal form, and an impossible one can be corrected', async () => {
    const v = vault({ 'lstack.yaml': 'scheduling:\n  pass_threshold: 7 # mine\n' });
    const changes = ['scheduling.pass_threshold=80%', 'scheduling.ladder_days=1,2d', 'ignore+=old/**', 'overview=no'];
    await v.ok(['set', '--settings', ...changes, '--yes']);
    expect(v.read('lstack.yaml')).toBe(
      'scheduling:\n  pass_threshold: 0.8 # mine\n  ladder_days: [1, 2]\nignore: [old/**]\noverview: false\n',
    );
  });

  test.each([
    ['schedule.minutes_per_session=0', 'from 1 to 1440'],
    ['scheduling.ladder_days=[]', 'at least one'],
    ['langauge=zh', 'Did you mean language'],
    ['pass_threshold=0.5', 'Did you mean scheduling.pass_threshold'],
    ['voice.humour=none', 'Did you mean voice.humor'],
    ['voice=dry', 'voice.register'],
    ['lstack=9', 'lstack upgrade'],
  ])('refuse %s', async (change, advice) => {
    expect((await vault().refuses(['set', '--settings', change])).message).toContain(advice);
  });

  test.each([
    ['# a\r\ng:\r\n    # b\r\n    k: "old" # c\r\n\r\nz: 1', '# a\r\ng:\r\n    # b\r\n    k: "v" # c\r\n\r\nz: 1'],
    ['g:\n\tj: 1 # c\n\n# next\nz: 1\n', 'g:\n\tj: 1 # c\n\tk: v\n\n# next\nz: 1\n'],
    ['g:\n  j: 1', 'g:\n  j: 1\n  k: v'],
    ['g: # c\nz: 1\n', 'g: # c\n  k: v\nz: 1\n'],
    ['g: {j: 1} # c\n', 'g: {j: 1, "k": "v"} # c\n'],
    ['{"z": 1}', '{"z": 1, "g": {"k": "v"}}'],
    ['---\n# only a comment\n', '---\n# only a comment\ng:\n  k: v\n'],
    ['', 'g:\n  k: v\n'],
  ])('take a nested key into %j', (before, after) => {
    expect(setSettings(before, { 'g.k': 'v' })).toBe(after);
  });

  test('lose the last key of a group', () => {
    expect(setSettings('g:\n  k: v\nz: 1\n', { 'g.k': undefined, 'x.y': undefined })).toBe('g:\nz: 1\n');
  });
});

test('the mission is replaced whole, but never by nothing', async () => {
  const v = vault({ 'MISSION.md': 'Old\r\n' });
  await v.ok(['set', '--mission', '-', '--yes'], { input: '# Why\nTo pass.\n' });
  expect(v.read('MISSION.md')).toBe('# Why\r\nTo pass.\r\n');
  expect((await v.refuses(['set', '--mission', '-'])).code).toBe('usage');
});
