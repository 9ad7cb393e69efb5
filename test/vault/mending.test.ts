import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { sit } from '../quiz/sit.ts';
import { deck, NEW, node, type TestVault, vault } from '../vault.ts';
import { site } from '../web/site.ts';
import { adopted } from './layouts.ts';

const FIX = ['lint', '--fix', '--yes'];
const repairsIn = async (v: TestVault) => (await v.json(['due'])).repairs;

function rename(v: TestVault, from: string, to: string) {
  fs.mkdirSync(path.dirname(v.path(to)), { recursive: true });
  fs.renameSync(v.path(from), v.path(to));
}

describe('a note renamed in an editor', () => {
  test.each([
    ['with', node('heaps', {}, deck('heaps', 4))],
    ['without', node('heaps', {}, deck('heaps', 4)).replace('id: heaps\n', '')],
  ])('keeps its history, bank items, children and dependents, %s an id', async (_, text) => {
    const v = vault({
      'kb/heaps.md': text,
      'kb/heaps/push.md': node('push', NEW),
      'kb/sorting.md': node('sorting', { ...NEW, prereqs: ['heaps'] }),
    });
    await sit(v).whole(['heaps'], '++++');
    await v.ok(['apply']);
    v.write('problems/bank/b.yaml', '- {id: b1, node: heaps, type: fill_blank, question: Root?, answer: least}\n');
    rename(v, 'kb/heaps.md', 'kb/binary-heaps.md');

    expect(await repairsIn(v)).toMatchObject([{ kind: 'renamed', node: 'binary-heaps', fixable: true }]);
    expect(await site(v).text('/node/heaps')).toContain('/node/binary-heaps');
    await v.ok(FIX);
    expect((await v.json(['show', 'binary-heaps'])).coverage).toEqual({ seen: 3, total: 5 });
    expect(v.has('kb/binary-heaps/push.md')).toBe(true);
    expect((await v.json(['show', 'sorting'])).prereqs).toEqual(['binary-heaps']);
    expect(await repairsIn(v)).toEqual([]);
  });

  test('keeps its history in an adopted vault, where its folder was renamed', async () => {
    const v = adopted({ 'Uni/Heaps.md': `#flashcards\n\n${deck('heaps', 4)}\n` });
    await sit(v).whole(['Uni/Heaps'], '++++');
    await v.ok(['apply']);
    rename(v, 'Uni', 'Term 1');
    await v.ok(FIX);
    expect((await v.json(['show', 'Term 1/Heaps'])).coverage).toEqual({ seen: 4, total: 4 });
  });

  test('is not guessed when two notes fit equally well, nor when the note was deleted', async () => {
    const cards = `## Cards\n\n${deck('heaps', 4)}\n`;
    const v = vault({ 'kb/heaps.md': cards, 'kb/other.md': node('other', NEW) });
    await sit(v).whole(['heaps'], '++++');
    fs.rmSync(v.path('kb/heaps.md'));
    expect(await repairsIn(v)).toEqual([]);
    for (const name of ['one', 'two']) v.write(`kb/${name}.md`, cards);
    expect(await repairsIn(v)).toMatchObject([{ kind: 'renamed', fixable: false }]);
  });
});

test('build rewrites a view that a git merge left with conflict markers', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  await v.ok(['build']);
  const built = v.read('kb/today.md');
  const [marker, ...rest] = built.split('\n');
  v.write('kb/today.md', ['<<<<<<< HEAD', marker, '=======', marker, '>>>>>>> other', ...rest].join('\n'));
  await v.ok(['build']);
  expect(v.read('kb/today.md')).toBe(built);
});

test('two devices give their wrap-up notes of one day different names', async () => {
  const names = [];
  for (const id of ['a', 'b']) {
    const v = vault({ 'kb/a.md': node('a'), 'kb/b.md': node('b') });
    await v.ok(['record', id, '--result', '3/3', '--yes']);
    await v.ok(['wrap-up', '--yes']);
    names.push(...fs.readdirSync(v.path('log')).filter((name) => name.endsWith('.md')));
  }
  expect(new Set(names).size).toBe(2);
});

describe('a clock', () => {
  test('that was a year ahead is named, and the repair brings the topic and its mistake back', async () => {
    const v = vault({ 'kb/a.md': node('a', {}, deck('a', 3)) });
    v.setDay('2027-03-10');
    await sit(v).whole(['a'], '-++');
    await v.ok(['apply']);
    v.setDay('2026-03-10', '13:00');
    expect(await repairsIn(v)).toMatchObject([{ kind: 'clock', node: 'a', fixable: true }]);
    await v.ok(FIX);
    expect(await v.json(['show', 'a'])).toMatchObject({ last_tested: '2026-03-10', next_review: '2026-03-11' });
    expect(await repairsIn(v)).toEqual([]);

    v.setDay('2026-03-11');
    await sit(v).whole(['a'], '+++');
    expect((await v.json(['progress'])).open_mistakes).toEqual([]);
  });

  test('that turned back a day on a flight west refuses nothing', async () => {
    const v = vault({ 'kb/a.md': node('a', {}, deck('a', 3)) });
    v.setDay('2026-03-11', '05:00');
    await v.ok(['record', 'a', '--result', '3/3', '--yes']);
    v.setDay('2026-03-10', '20:00');
    await v.ok(['record', 'a', '--result', '0/3', '--yes']);
    await sit(v).whole(['a'], '+++');
    await v.ok(['apply']);
    await v.ok(['study', 'a', '--yes']);
    expect((await v.json(['show', 'a'])).last_tested).toBe('2026-03-11');
    expect(await repairsIn(v)).toEqual([]);
  });
});

test('a lost opening fence is named on the page, and the note is no new topic', async () => {
  const v = vault({ 'kb/a.md': node('a').slice('---\n'.length) });
  expect(await site(v).text('/node/a')).toContain('lost their opening ---');
  expect(JSON.parse((await v.run(['due', '--json'])).stdout).frontier).toEqual([]);
});
