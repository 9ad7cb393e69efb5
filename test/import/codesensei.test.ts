import { describe, expect, it } from 'vitest';
import { codesensei, readDojo } from '../../src/import/formats/codesensei.ts';
import { fileSource, folderSource } from './source.ts';

const json = (value: unknown) => JSON.stringify(value, null, 1);
const concepts = { pipes: { name: 'Pipes', description: 'Output as input', prerequisites: ['exit-codes'] } };
const tree = json({ categories: { shell: { name: 'The shell', concepts } } });
const choice = { belt: 'white', question: 'Which?', options: ['B', 'A'], correct: 1, hint: 'Bar', explanation: 'So.' };
const free = { belt: 'green', format: 'free_response', question: 'Why?', expected_understanding: 'To compose.' };
const bank = (...pipes: unknown[]) => fileSource('quiz-bank.json', json({ quizzes: { pipes } }));
const itemsOf = (...pipes: unknown[]) => readDojo(bank(...pipes)).topics[0]?.items.map(({ item }) => item) ?? [];

describe('CodeSensei', () => {
  it('is known in a folder, under data/, or as one renamed file, but not by a stranger’s profile.json', () => {
    const known = [
      folderSource('x', { 'data/concept-tree.json': tree }),
      fileSource('tree (1).json', tree),
      fileSource('export.json', json({ schema_version: '1', profile: { xp: 5, quizzes: { total: 1 } } })),
    ];
    expect(known.map(codesensei.recognises)).toEqual([true, true, true]);
    expect(codesensei.recognises(folderSource('x', { 'profile.json': '{"name": "x"}' }))).toBe(false);
  });

  it('makes branches of categories, and a topic of every concept that is named', () => {
    const files = { 'concept-tree.json': tree, 'quiz-bank.json': json({ quizzes: { globs: [free] } }) };
    expect(readDojo(folderSource('x', files)).topics).toMatchObject([
      { path: ['The shell'] },
      { path: ['The shell', 'Pipes'], name: 'pipes', prose: 'Output as input', prereqs: ['exit-codes'] },
      { path: ['Exit codes'], name: 'exit-codes' },
      { path: ['Globs'], items: [{}] },
    ]);
  });

  it('finds a prerequisite that is written with its category', () => {
    const categories = {
      web: { concepts: { curl: { prerequisites: ['shell.pipes', 'node.js'] } } },
      shell: { concepts },
    };
    const { topics } = readDojo(fileSource('concept-tree.json', json({ categories })));
    expect(topics[1]?.prereqs).toEqual(['pipes', 'node.js']);
  });

  it('turns choices and free responses into bank items', () => {
    expect(itemsOf(choice, free)).toMatchObject([
      { type: 'choice', answer: 'B)', belt: 'white', hint: 'Bar', explanation: 'So.' },
      { type: 'subjective', answer: 'To compose.', belt: 'green' },
    ]);
  });

  it('keeps ids when questions move or are explained anew, and tells twins apart', () => {
    const [first, second] = itemsOf(choice, free).map(({ id }) => id);
    const later = itemsOf(free, { ...choice, explanation: 'New.' }, { ...choice, options: ['x', 'y'] });
    expect(later.map(({ id }) => id).slice(0, 2)).toEqual([second, first]);
    expect(new Set(later.map(({ id }) => id)).size).toBe(3);
  });

  it('lists a question whose key or belt cannot be read', () => {
    expect(readDojo(bank({ ...choice, correct: 2 }, { ...free, belt: 'pink' })).skipped).toEqual([
      { where: 'quiz-bank.json, pipes question 1', why: expect.stringContaining('correct is 2') },
      { where: 'quiz-bank.json, pipes question 2', why: expect.stringContaining('belt is "pink"') },
    ]);
  });

  it('carries XP, belt and the answers by concept', () => {
    const quiz_history = [
      { concept: 'pipes', result: 'incorrect', timestamp: '2026-03-01T10:00:00+02:00' },
      { concept: 'pipes', result: 'correct' },
      { concept: 'pipes', result: 'skipped' },
    ];
    const deck = readDojo(fileSource('profile.json', json({ profile: { xp: 1600, belt: 'Orange', quiz_history } })));
    expect(deck.balance).toEqual({ xp: 1600, belt: 'orange' });
    expect(deck.topics[0]?.reviews).toEqual([
      { at: '2026-03-01T08:00:00.000Z', correct: false },
      { at: null, correct: true },
    ]);
    expect(deck.skipped).toMatchObject([{ where: 'profile.json, quiz_history 3' }]);
  });

  it('names the file and line of invalid JSON', () => {
    const source = folderSource('x', { 'data/quiz-bank.json': '{\r\n"quizzes": {\r\n"a" []}}' });
    expect(() => readDojo(source)).toThrow('data/quiz-bank.json line 3: invalid JSON');
  });
});
