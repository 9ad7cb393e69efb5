import fs from 'node:fs';
import { expect, it } from 'vitest';
import { node, type TestVault, vault } from '../vault.ts';

const RESTING = { status: 'reviewing', last_result: '3/3', passes_in_a_row: 1, next_review: '2030-01-01' };
const write = (v: TestVault, cards: string, id = 'a') => v.write(`kb/${id}.md`, node(id, RESTING, cards));
const dueDays = async (v: TestVault, id = 'a') => (await v.json(['show', id])).cards.map(({ due }) => due);

async function review(v: TestVault, day: string, ...flags: string[]) {
  v.setDay(day);
  await v.ok(['proctor', 'start', '--style', 'review', ...flags]);
  while (!(await v.json(['proctor', 'next'])).done) {
    await v.ok(['proctor', 'reveal']);
    await v.ok(['proctor', 'grade', 'good']);
  }
  await v.ok(['proctor', 'finish']);
}

async function studied(cards: string, ...flags: string[]) {
  const v = vault();
  write(v, cards);
  await review(v, '2026-03-10', ...flags);
  return v;
}

it('a correction is followed at once, and reading writes nothing', async () => {
  const v = await studied('Which tisue carries sugar?::phloem');
  write(v, 'Which tissue carries sugar?::phloem');
  const before = v.evidence();
  expect(await dueDays(v)).toEqual(['2026-03-12']);
  expect((await v.json(['lint'])).findings).toEqual([]);
  expect(v.evidence()).toEqual(before);
});

it('a chain of small corrections stays joined, though its ends are unlike', async () => {
  const v = await studied('Capital of Australia::Sydney');
  write(v, 'Capital of Australia::Canberra');
  await v.ok(['set', 'a', 'order=1', '--yes']);
  write(v, 'Capital city of Australia::Canberra');
  expect(await dueDays(v)).toEqual(['2026-03-12']);
});

it('a card that was answered as new before its history arrived gets all its answers', async () => {
  const v = await studied('Which tisue carries sugar?::phloem');
  fs.renameSync(v.path('log'), v.path('.late'));
  fs.rmSync(v.path('.lstack/state'), { recursive: true });
  write(v, 'Which tissue carries sugar?::phloem');
  await review(v, '2026-03-12');
  fs.cpSync(v.path('.late'), v.path('log'), { recursive: true });
  expect(await dueDays(v)).toEqual(['2026-03-23']);
});

it('a like card that stood beside a deleted one does not inherit its history', async () => {
  const v = await studied('bank::the side of a river\n\nbank::a lender', '--new', '1');
  write(v, 'bank::a lender');
  expect(await dueDays(v)).toEqual([null]);
});

it('other content under the same block id is new, and the old content is known again when it returns', async () => {
  const v = await studied('Capital of Peru::Lima ^q1');
  write(v, 'Boiling point of water::100 °C ^q1');
  expect(await dueDays(v)).toEqual([null]);
  write(v, 'Capital of Peru::Lima ^q2');
  expect(await dueDays(v)).toEqual(['2026-03-12']);
});

it('a copy of a card is new while the first is still there', async () => {
  const v = await studied('Sun::star');
  write(v, 'Sun::star', 'b');
  expect([await dueDays(v), await dueDays(v, 'b')]).toEqual([['2026-03-12'], [null]]);
});

it.each([
  [[], ['2026-03-12', null]],
  [['--not'], [null, '2026-03-12']],
])('where two cards fit equally lint asks, and edit answers: %j', async (flags, expected) => {
  const v = await studied('Capital of Australia::Sydney');
  write(v, 'Capital of Australia::Canberra\n\nCapital of Australia::Perth');
  const { findings } = await v.json(['lint']);
  expect(findings.map(({ rule }) => rule)).toEqual(['lost-history', 'lost-history']);
  expect(await dueDays(v)).toEqual([null, null]);
  const command = /`lstack (edit .*?)`/.exec(findings[0].message)[1].replace(/["']/g, '').split(' ');
  await v.ok([...command, ...flags, '--yes']);
  expect(await dueDays(v)).toEqual(expected);
  expect((await v.json(['lint'])).findings).toEqual([]);
});

it('a bank that is renamed keeps the histories of its items', async () => {
  const item = { id: 1, node: 'a', type: 'subjective', question: 'What is a heap?', answer: 'A tree' };
  const v = vault({
    'kb/a.md': node('a', { ...RESTING, kind: 'fact' }, ''),
    'problems/bank/b.json': JSON.stringify([item]),
  });
  await review(v, '2026-03-10');
  fs.renameSync(v.path('problems/bank/b.json'), v.path('problems/bank/heaps.json'));
  expect((await v.json(['show', 'a'])).bank).toMatchObject([{ due: '2026-03-12' }]);
});

it('a deleted note passes nothing to a new one that asks the same question', async () => {
  const v = await studied('What is the worst-case running time?::O(n^2)');
  fs.rmSync(v.path('kb/a.md'));
  write(v, 'What is the worst-case running time?::O(E log V)', 'b');
  expect(await dueDays(v, 'b')).toEqual([null]);
});

it('a card whose deletion was undone is followed as before', async () => {
  const v = await studied('Which tisue carries sugar?::phloem ^p');
  await v.ok(['edit', 'a', 'p', '--delete', '--yes']);
  await v.ok(['undo', '--yes']);
  write(v, 'Which tissue carries sugar?::phloem');
  expect(await dueDays(v)).toEqual(['2026-03-12']);
});

it.each([
  ['one heading is renamed', '## Liver\nPlace::Abdomen\n\n## Kidneys\nPlace::Abdomen', ['2026-03-12', '2026-03-13']],
  ['the first is deleted', '## Kidney\nPlace::Abdomen', ['2026-03-13']],
  ['another takes its place', '## Liver\nPlace::Abdomen\n\n## Brain\nPlace::Skull', ['2026-03-12', null]],
])('twins under two headings keep their own histories when %s', async (_, text, expected) => {
  const v = vault({
    'lstack.yaml': 'layout: {folders: [Body], cards: note}\n',
    'Body/Organs.md': '## Liver\nPlace::Abdomen\n\n## Kidney\nPlace::Abdomen\n',
  });
  for (const day of ['2026-03-10', '2026-03-11']) await review(v, day, '--new', '1');
  v.write('Body/Organs.md', `${text}\n`);
  expect(await dueDays(v, 'Organs')).toEqual(expected);
});
