import { expect, test } from 'vitest';
import { packageOf } from '../import/anki/package.mjs';
import { reviewer } from '../quiz/reviewer.ts';
import { deck, NEW, node, vault } from '../vault.ts';
import { RIGHT, sit } from './terminal-script.ts';

const firstStep = (text: string) => /^Next\n {2}lstack (.*?) {2}/m.exec(text)?.[1].split(' ') ?? [];

test('an empty vault says how to fill it', async () => {
  expect(await vault({}).ok([])).toMatch(/lstack import <path>[\s\S]*lstack new <id>/);
});

test('the steps that lstack names lead from a new node to its first test', async () => {
  const v = vault({ 'kb/a.md': node('a', NEW, deck('a', 2)) });
  const study = firstStep(await v.ok([]));
  expect(study).toEqual(['study', 'a']);
  expect(await v.ok(['due'])).toMatch(/Next: +lstack study a\n.*counts from tomorrow/);
  expect(await v.ok(['plan', 'a'])).toContain('Next: lstack study a');
  expect(await v.ok(study)).toMatch(/What a is\.[\s\S]*key-a-2[\s\S]*status: new → learning[\s\S]*from tomorrow/);
  await v.ok(['apply']);
  expect(firstStep(await v.ok([]))).toEqual(['review']);
  await reviewer(v).run();
  expect(await v.ok([])).toMatch(/You are done for today[\s\S]*Your next topic test is on 2026-03-11/);
  expect(await v.ok(study)).not.toContain('key-a');
  expect(firstStep(await v.ok(['--today', '2026-03-11']))).toEqual(['drill', '--today', '2026-03-11']);
});

test('study names the day of the test when the delay is longer, and gives a program no answers', async () => {
  const v = vault({ 'kb/a.md': node('a', NEW), 'lstack.yaml': 'scheduling:\n  delayed_min_days: 3\n' });
  const reply = await v.ok(['study', 'a', '--json']);
  expect(reply).toContain('from 2026-03-13');
  expect(reply).not.toContain('key-a');
});

test('a node without cards is not sent to a quiz that has nothing to ask', async () => {
  const v = vault({ 'kb/a.md': node('a', NEW, ''), 'kb/a/b.md': node('b', NEW, '') });
  expect(firstStep(await v.ok(['show', 'b']))).toEqual(['add', 'b', '--cards', 'Question::Answer']);
  expect(await v.ok(['show', 'a'])).toMatch(/lstack plan a[\s\S]*lstack pause a --alone/);
});

test('show leaves out the sections that are empty', async () => {
  const v = vault({ 'kb/a.md': '# A\n\n## Summary\n\n## Why\n\nBecause.\n\n## Aha\n### Deep\n\n## Open\n\n## Last\n' });
  expect((await v.ok(['show', 'a'])).match(/^#.*|Because/gm)).toEqual(['## Why', 'Because', '## Aha', '### Deep']);
});

test('show keeps the comments in code that look like empty sections', async () => {
  const code = '```r\n## [1] 2\n## [1] 3\n```';
  expect(await vault({ 'kb/a.md': `# A\n\n${code}\n` }).ok(['show', 'a'])).toContain(code);
});

test('due topics lead to a drill, and the eve of an exam to the plan', async () => {
  const v = vault({ 'kb/a.md': node('a'), 'kb/b.md': node('b') });
  expect(firstStep(await v.ok([]))).toEqual(['drill']);
  await v.ok(['set', '--settings', 'exam_date=2026-03-11', '--yes']);
  expect(firstStep(await v.ok([]))).toEqual(['plan']);
});

test('the plan says when it leaves out an exam date that could mean two days', async () => {
  const v = vault({ 'kb/a.md': node('a', { exam_date: '03/04/2026' }) });
  expect(await v.ok(['plan'])).toContain('The exam_date of 1 topic cannot be read');
});

test('a quiz closes with what is left of the day, without the tests that would not count', async () => {
  const v = vault({
    'kb/a.md': node('a'),
    'kb/b.md': node('b', {}, ''),
    'kb/c.md': node('c', { last_studied: '2026-03-10' }),
    'kb/d.md': node('d'),
  });
  expect((await sit(v, { node: 'a' }, RIGHT, 'y')).screen).toMatch(
    /Left today: 1 topic test, 2 new cards to review and 1 topic test with an agent,\s+about\s+21\s+minutes\.\s+Next, take your topic tests:\s+lstack drill/,
  );
});

test('a note that is edited during the preview is previewed again, and keeps the edit', async () => {
  const v = vault({ 'kb/a.md': node('a') });
  const editThenAgree = () => {
    v.write('kb/a.md', `${v.read('kb/a.md')}\nMy own line.\n`);
    return 'y';
  };
  const { screen } = await sit(v, { node: 'a' }, RIGHT, editThenAgree, 'y');
  expect(screen).toMatch(/This is the fresh preview[\s\S]*Written: /);
  expect(v.read('kb/a.md')).toMatch(/last_result: 1\/1[\s\S]*My own line/);
});

test("a deck's blurb is kept, and does not make the deck's own node a topic to learn", async () => {
  const v = vault({});
  const notes = Array.from({ length: 40 }, (_, n) => ({
    fields: [`front ${n}`, `back ${n}`],
    deck: 'Verbs',
    description: 'See <b>the_page</b> for more.',
  }));
  v.write('verbs.apkg', packageOf(notes, { layout: 'legacy2' }));
  await v.ok(['import', 'verbs.apkg', '--yes']);
  expect(v.read('kb/verbs.md')).toMatch(/^description: .*See \*\*the_page\*\* for more/m);
  expect((await v.json(['due'])).frontier).toEqual([]);
});
