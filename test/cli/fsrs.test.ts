import { expect, test } from 'vitest';
import { sit } from '../quiz/sit.ts';
import { deck, NEW, node, TODAY, vault } from '../vault.ts';

async function adaptive(fields = {}) {
  const v = vault({ 'kb/a.md': node('a', fields, deck('a', 4)) });
  await v.ok(['set', '--settings', 'scheduling.scheduler=fsrs', '--yes']);
  return v;
}

test('a recorded test previews the state with its reason, writes it flat, and show gives it', async () => {
  const v = await adaptive(NEW);
  const preview = await v.ok(['record', 'a', '--result', '4/4']);
  expect(preview).toContain('delayed pass; FSRS rates it good; 90% recall = +2 days');
  expect(preview).toMatch(/fsrs_stability.*2\.307/);
  await v.ok(['record', 'a', '--result', '4/4', '--yes']);
  expect(v.read('kb/a.md')).toContain(
    'fsrs_stability: 2.307\nfsrs_difficulty: 2.118\nfsrs_last_review: 2026-03-10\nfsrs_due: 2026-03-12\n',
  );
  v.setDay('2026-03-12');
  expect(await v.json(['show', 'a'])).toMatchObject({ fsrs_stability: 2.307, recall: 0.762 });
  expect(await v.ok(['show', 'a'])).toContain('76% chance of recall today, stability 2.307 days');
});

test('a quiz is scheduled by FSRS too', async () => {
  const v = await adaptive();
  await sit(v).whole(['a'], '++++');
  await v.ok(['apply']);
  expect(await v.json(['show', 'a'])).toMatchObject({ status: 'reviewing', fsrs_last_review: TODAY, recall: 0.762 });
});

test('back on the ladder the state stays in the file, untouched', async () => {
  const v = await adaptive(NEW);
  await v.ok(['record', 'a', '--result', 'pass', '--yes']);
  await v.ok(['set', '--settings', 'scheduling.scheduler=ladder', '--yes']);
  v.setDay('2026-03-12');
  await v.ok(['record', 'a', '--result', 'pass', '--yes']);
  const shown = await v.json(['show', 'a']);
  expect(shown).toMatchObject({ next_review: '2026-03-19', fsrs_stability: 2.307, fsrs_last_review: TODAY });
  expect(shown).not.toHaveProperty('recall');
});

test('a new node has no state, and set gives it none', async () => {
  const v = await adaptive();
  await v.ok(['new', 'heaps', '--yes']);
  expect(v.read('kb/heaps.md')).not.toContain('fsrs');
  expect((await v.refuses(['set', 'a', 'fsrs_stability=99'])).message).toContain('only a test moves it');
});

test('the state is read as a person or Obsidian may spell it', async () => {
  const v = await adaptive({ 'FSRS stability': '"12,50"', fsrs_difficulty: '5.0', fsrs_last_review: '2026/03/09' });
  const shown = await v.json(['show', 'a']);
  expect(shown).toMatchObject({ fsrs_stability: 12.5, fsrs_difficulty: 5, fsrs_last_review: '2026-03-09' });
});

test.each([
  ['fsrs_stability', 0, 'a number from 0.001 to 36500'],
  ['fsrs_difficulty', 11, 'a number from 1 to 10'],
  ['fsrs_last_review', 'soon', 'a real date'],
])('a wrong %s is an error with its line', async (name, value, expected) => {
  const v = await adaptive({ [name]: value });
  expect((await v.run(['lint'])).stdout).toMatch(new RegExp(`ERROR kb/a.md:15: ${name} is .*expected ${expected}`));
});

test.each(['retention: 0.3', 'retention: 1', 'scheduler: sm2'])('%s is an error with its line', async (line) => {
  const v = vault({ 'lstack.yaml': `scheduling:\n  ${line}\n` });
  expect((await v.refuses(['show', 'a'])).message).toContain('lstack.yaml:2');
});
