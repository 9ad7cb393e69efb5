import { expect, test } from 'vitest';
import { sit } from '../quiz/sit.ts';
import { folder, vault } from '../vault.ts';

function filesAt(files: Record<string, unknown>) {
  const source = folder();
  for (const [file, value] of Object.entries(files)) source.write(file, JSON.stringify(value));
  return source;
}

test('an exam asks an imported open mistake first, and progress lists it once', async () => {
  const bank = [1, 2, 3].map((n) => ({ id: n, chapter: n, type: 'fill_blank', question: `Q${n}`, answer: 'a' }));
  const mistake_archive = [{ id: 2, status: '已订正' }, { id: 3 }];
  const source = filesAt({
    'references/quiz_bank.json': [...bank, { id: 4, type: 'essay' }],
    'study_state.json': { mistake_archive },
  });
  const v = vault();
  await v.ok(['import', source.root, '--yes']);
  await v.ok(['import', source.root, '--yes']);
  await v.ok(['lint']);
  expect(await v.ok(['progress'])).toMatch(/Open mistakes \(1\)\n.*Q3/);
  await sit(v).start('--style', 'exam');
  expect((await sit(v).next()).prompt).toBe('Q3');
});

const dojo = () =>
  filesAt({
    'concept-tree.json': { categories: { shell: { name: 'Shell', concepts: { pipes: { name: 'Unix pipes' } } } } },
    'quiz-bank.json': { quizzes: { pipes: [{ question: 'Which?', options: ['x', 'bar', 'y', 'z'], correct: 1 }] } },
  });

test('a profile that comes later finds the concepts’ nodes, and its XP counts once', async () => {
  const quiz_history = [{ concept: 'pipes', result: 'correct', timestamp: '2026-03-01T10:00:00Z' }];
  const profile = filesAt({ 'profile.json': { xp: 1720, belt: 'orange', quiz_history } }).path('profile.json');
  const v = vault();
  await v.ok(['import', dojo().root, '--yes']);
  expect(await v.json(['import', profile, '--yes'])).toMatchObject({ nodes: 0, reviews: 1 });
  await v.ok(['import', profile, '--yes']);
  expect(v.evidence().filter(({ type }) => type === 'imported')).toMatchObject([{ node: 'pipes' }]);
  expect(await v.ok(['progress'])).toMatch(/Orange belt.* 1720 \//);
});

test('the dojo shuffles the options of an imported question', async () => {
  const places = new Set<number>();
  for (const seed of ['1', '2', '3', '4']) {
    const v = vault();
    await v.ok(['import', dojo().root, '--yes']);
    await v.ok(['study', 'pipes', '--yes']);
    await sit(v).start('--style', 'dojo', '--seed', seed);
    const letter = /([A-D])\. bar/.exec(await v.ok(['proctor', 'next']))?.[1] ?? '';
    expect((await sit(v).answer(letter)).verdict).toBe('correct');
    places.add(letter.charCodeAt(0));
  }
  expect(places.size).toBeGreaterThan(1);
});
