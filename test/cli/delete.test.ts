import { expect, test } from 'vitest';
import { reviewer } from '../quiz/reviewer.ts';
import { sit, vaultOf } from '../quiz/sit.ts';
import { deck, node, vault } from '../vault.ts';

const ADOPTED = 'lstack: 1.2.0\nlayout: {tags: [flashcards], cards: note, property_prefix: lstack_, home: lstack}\n';
const BESIDE_KB = 'lstack: 1.2.0\nlayout: {tags: [flashcards]}\n';
const tagged = (id: string, header = '') => `${header}#flashcards\n\n## Cards\n${deck(id, 2)}\n`;
const bank = (...nodes: string[]) =>
  JSON.stringify(nodes.map((node, at) => ({ id: at + 1, node, type: 'subjective', question: `Q${at}?`, answer: 'A' })));

test('delete says what goes, frees the dependents, and is undone with its history', async () => {
  const files = {
    'kb/a.md': node('a', {}, deck('a', 3)),
    'kb/a/b.md': node('b'),
    'kb/a/figure.png': 'png',
    'kb/c.md': node('c', { prereqs: ['b', 'd'] }),
    'kb/d.md': node('d'),
    'problems/bank/own.json': bank('b'),
    'problems/bank/mixed.json': bank('b', 'd'),
  };
  const v = vault(files);
  await v.ok(['record', 'a', '--result', '3/3', '--yes']);
  const before = await v.json(['show', 'a']);
  const { preview } = await v.json(['delete', 'a']);
  for (const said of ['1 topic below it: About b', '4 cards', 'own writing** in About a', 'prerequisites of About c'])
    expect(preview).toContain(said);
  expect(preview).not.toContain('key-');
  expect(v.has('kb/a.md')).toBe(true);
  await v.ok(['apply']);
  expect(Object.keys(files).filter((path) => !v.has(path))).toEqual(['kb/a.md', 'kb/a/b.md', 'problems/bank/own.json']);
  expect(v.read('kb/c.md')).toContain('prereqs: [d]');
  expect(await v.ok(['undo'])).toMatch(/the deletion of About a.*2 topics are back/s);
  expect(await v.json(['show', 'a'])).toEqual(before);
  expect(v.read('kb/c.md')).toBe(files['kb/c.md']);
});

test.each([ADOPTED, BESIDE_KB])('a folder is deleted without the notes that are no topics: %s', async (settings) => {
  const v = vault({ 'lstack.yaml': settings, 'Bio/Cells.md': tagged('a'), 'Bio/Diary.md': 'Mine.\n' });
  const { preview } = await v.json(['delete', 'Bio', '--yes']);
  expect(preview).toContain('stay: Bio/Diary.md');
  expect(preview).toContain('2 cards');
  expect(preview).not.toContain('own writing');
  expect([v.has('Bio/Cells.md'), v.has('Bio/Diary.md')]).toEqual([false, true]);
  await v.ok(['undo']);
  expect(v.read('Bio/Cells.md')).toBe(tagged('a'));
});

test('beside kb/, a folder moves with its notes, whether or not it has a note of its own', async () => {
  const v = vault({
    'lstack.yaml': BESIDE_KB,
    'Bio/Sub/Cells.md': tagged('a'),
    'Chem/Acids.md': tagged('b'),
    'kb/Bio/x.md': node('x', { prereqs: ['Bio/Sub/Cells'] }),
  });
  await v.ok(['move', 'Bio', '--to', 'Life', '--yes']);
  expect(v.read('kb/Life/x.md')).toContain('prereqs: [Life/Sub/Cells]');
  expect(
    v
      .evidence()
      .map(({ to }) => to)
      .sort(),
  ).toEqual(['Life', 'Life/Sub', 'Life/Sub/Cells']);
  await v.ok(['move', 'Chem/Acids', '--parent', 'Life', '--yes']);
  v.write('kb/Life.md', node('Life'));
  await v.ok(['move', 'Life', '--to', 'Nature', '--yes']);
  expect(['kb/Nature.md', 'Nature/Acids.md', 'Nature/Sub/Cells.md'].filter((path) => !v.has(path))).toEqual([]);
});

test('a note that leaves kb/ for an adopted parent stays a topic, with its history', async () => {
  const v = vault({
    'lstack.yaml': BESIDE_KB,
    'Bio/Cells.md': tagged('a'),
    'kb/z.md': node('z'),
    'kb/y.md': node('y', { prereqs: ['z'] }),
  });
  await v.ok(['record', 'z', '--result', '3/3', '--yes']);
  await v.ok(['move', 'z', '--parent', 'Bio/Cells', '--yes']);
  expect(v.evidence()).toContainEqual(expect.objectContaining({ type: 'renamed', from: 'z', to: 'Bio/Cells/z' }));
  expect(v.read('kb/y.md')).toContain('prereqs: [Bio/Cells/z]');
  expect(await v.ok(['show', 'Bio/Cells/z'])).toContain('3/3');
});

test('an open review goes on without a deleted topic, whose cards come back as they were', async () => {
  const v = vaultOf({ a: 2, b: 2 });
  const r = reviewer(v);
  r.start();
  const gone = (await r.card())?.[0] ?? '';
  const before = await v.json(['cards']);
  expect((await v.json(['delete', gone, '--yes'])).preview).toContain('open quiz');
  await v.ok(['undo']);
  expect(await v.json(['cards'])).toEqual(before);
  await v.ok(['delete', gone, '--yes']);
  const rest = [];
  for (let card = await r.card(); card !== null; card = await r.card()) rest.push(card[0]);
  expect(rest).toEqual(gone === 'a' ? ['b', 'b'] : ['a', 'a']);
  r.finish();
});

test('an open test of a deleted topic ends, and writes no note', async () => {
  const v = vaultOf({ a: 4, b: 1 });
  const q = sit(v);
  await q.start('a');
  await q.play('+');
  await v.ok(['delete', 'a', '--yes']);
  expect((await q.next()).done).toBe(true);
  expect((await q.finish()).proposal).toBeNull();
  expect(v.has('kb/a.md')).toBe(false);
});
