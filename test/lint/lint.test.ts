import { describe, expect, test } from 'vitest';
import type { Finding } from '../../src/core/model/finding.ts';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { formatGithub, formatText } from '../../src/lint/lint.ts';
import { suggester } from '../../src/lint/suggester.ts';
import { linkResolver } from '../../src/markdown/body/resolve-link.ts';
import { node, vault } from '../vault.ts';
import { findingsIn } from './examples.ts';

describe('the verdict', () => {
  test('a sound vault draws no finding', async () => {
    const v = vault({ 'kb/a.md': node('a'), 'kb/a/b.md': node('b', { prereqs: ['a'] }) });
    expect(await v.ok(['lint', '--strict'])).toBe('0 findings\n');
  });

  test('a warning fails only with --strict', async () => {
    const v = vault({ 'kb/a.md': '# A\n' });
    expect([(await v.run(['lint'])).code, (await v.run(['lint', '--strict'])).code]).toEqual([0, 1]);
  });

  test('being behind or overconfident never fails', async () => {
    const v = vault({
      'kb/a.md': node('a', { next_review: '2026-03-01', confidence: 4, sources: ['agent-proposed'] }),
    });
    expect(await v.ok(['lint', '--strict'])).toMatch(/3 findings: 2 warnings, 1 note\n$/);
  });

  test('errors come last, each on the line of its field', async () => {
    const v = vault({ 'kb/a.md': node('a', { prereqs: ['nowhere'] }), 'kb/a/z.md': '# Z\n' });
    const places = (await findingsIn(v)).map(({ level, path, line }) => `${level} ${path}:${line}`);
    expect(places).toEqual(['WARN kb/a/z.md:1', 'ERROR kb/a.md:12']);
  });

  test('an unreadable node is one error, not also an unknown prerequisite, a missing parent or a broken link', async () => {
    const child = `${node('b', { prereqs: ['a'] })}\n## Aha\nSee [[a]].\n`;
    const v = vault({ 'kb/a.md': node('a', { status: 'done' }), 'kb/a/b.md': child });
    expect(await findingsIn(v)).toMatchObject([{ rule: 'field', path: 'kb/a.md' }]);
  });

  test('each folder without a parent is named once', async () => {
    const v = vault({ 'kb/x/y/a.md': node('a'), 'kb/x/y/b.md': node('b') });
    const folders = (await findingsIn(v)).map(({ message }) => /folder (\S+)/.exec(message)?.[1]);
    expect(folders.sort()).toEqual(['kb/x/', 'kb/x/y/']);
  });

  test.each([
    ['0.9.12', 1],
    ['soon', 1],
    ['10.0.0\r\n', 0],
  ])('a VERSION of %j draws %i warnings', async (version, count) => {
    expect(await findingsIn(vault({ '.lstack/VERSION': version }), 'version')).toHaveLength(count);
  });
});

describe('citations', () => {
  const sources = ['book.md', 'book 2.md', 'slides/week-1.pdf', 'slides/week-2.pdf', '线性代数.pdf'];
  test.each([
    ['Book ch 3', ['book.md']],
    ['book 2, p. 40', ['book 2.md']],
    ['[[book#Sorting]]', ['book.md']],
    ['see sources/slides/Week-1.pdf p 4', ['slides/week-1.pdf']],
    ['slides/week-2', ['slides/week-2.pdf']],
    ['slides', ['slides/week-1.pdf', 'slides/week-2.pdf']],
    ['线性代数第三章', ['线性代数.pdf']],
    ['a notebook.md about a book', []],
  ])('%j cites %j', async (citation, cited) => {
    const files = Object.fromEntries([...sources, 'README.md', 'images/1.png'].map((name) => [`sources/${name}`, 'x']));
    const v = vault({ ...files, 'kb/a.md': node('a', { sources: [JSON.stringify(citation)] }) });
    const uncited = (await findingsIn(v, 'uncited-source')).map(({ path }) => path.slice('sources/'.length));
    expect(uncited.sort()).toEqual(sources.filter((name) => !cited.includes(name)).sort());
  });
});

describe('links', () => {
  const resolve = linkResolver(
    ['kb/a.md', 'kb/a/b.md', 'kb/a/v1.2.md', 'notes/b.md', 'notes/Cafe\u0301.md', 'top.png'],
    DEFAULT_LAYOUT.viewPaths,
  );
  test.each([
    ['B', 'kb/a/b.md'],
    ['notes/b', 'notes/b.md'],
    ['/notes/b.md', 'notes/b.md'],
    ['a/b.md', 'kb/a/b.md'],
    ['../a', 'kb/a.md'],
    ['../../notes/', 'notes'],
    ['v1.2', 'kb/a/v1.2.md'],
    ['café', 'notes/Cafe\u0301.md'],
    ['top.png', 'top.png'],
    ['today', 'kb/today.md'],
    ['../../.lstack/node-schema.md', '.lstack/node-schema.md'],
    ['top', null],
    ['./a.md', null],
    ['otes/b', null],
  ])('%j from kb/a/c.md leads to %j', (target, path) => {
    expect(resolve(target, 'kb/a/c.md')).toBe(path);
  });
});

test('suggestions stop before they can make lint quadratic', () => {
  let searches = 0;
  const suggest = suggester(() => {
    searches += 1;
    return ['heaps'];
  });
  expect(suggest('haeps')).toBe('heaps');
  for (let i = 0; i < 1000; i += 1) suggest(`unknown-${i}`);
  expect(suggest('haeps')).toBe('heaps');
  expect(searches).toBeLessThanOrEqual(20);
});

describe('--fix', () => {
  test('previews first, then makes all of the repairs to one file, in its own line ends', async () => {
    const text = '# A\r\n\r\n## Cards\r\nOne is ==1==.\r\nTwo::2\r\n';
    const v = vault({ 'kb/a.md': text });
    await v.ok(['lint', '--fix']);
    expect(v.read('kb/a.md')).toBe(text);
    await v.ok(['apply']);
    expect(v.read('kb/a.md')).toMatch(
      /tags: \[flashcards\]\r\n---\r\n# A\r\n\r\n## Cards\r\nOne is ==1==.\r\n\r\nTwo::2\r\n$/,
    );
    expect(await findingsIn(v)).toEqual([]);
  });

  test('after a rename, changes only the id and the prerequisites that named it', async () => {
    const needing = (id: string) => node('c', { prereqs: ['"[[b]]"', id] });
    const v = vault({ 'kb/new.md': node('old'), 'kb/b.md': node('b'), 'kb/c.md': needing('old') });
    await v.ok(['lint', '--fix', '--yes']);
    expect(v.read('kb/new.md')).toBe(node('old').replace('id: old', 'id: new'));
    expect(v.read('kb/c.md')).toBe(needing('new'));
  });

  test('does not turn a copy of a node into a second node', async () => {
    const v = vault({ 'kb/a.md': node('a'), 'kb/a 1.md': node('a') });
    await v.run(['lint', '--fix', '--yes']);
    expect(v.read('kb/a 1.md')).toBe(node('a'));
  });
});

describe('formats', () => {
  const odd: Finding = { level: 'INFO', rule: 'r', path: 'kb/a, b: c.md', line: 3, message: '50%\n::error::\u001b[2J' };

  test("a learner's text cannot start a line or steer the terminal", () => {
    expect(formatText([odd])).toBe('INFO kb/a, b: c.md:3: 50% ::error:: [2J [r]\n1 finding: 1 note');
  });

  test("GitHub's annotations escape its separators", () => {
    const [line] = formatGithub([odd]).split('\n');
    expect(line).toMatch(/^::notice file=kb\/a%2C b%3A c\.md,line=3,title=r::50%25%0A::error::/);
  });
});
