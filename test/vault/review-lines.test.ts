import { expect, test } from 'vitest';
import { takeStep } from '../../src/actions/proctor/take-step.ts';
import { finishQuiz } from '../../src/quiz/proctor/finish.ts';
import * as steps from '../../src/quiz/proctor/steps.ts';
import { readHistory } from '../../src/vault/evidence/history.ts';
import { latestQuiz } from '../../src/vault/evidence/quiz-file.ts';
import { RESTING, reviewer } from '../quiz/reviewer.ts';
import { sit, vaultOf } from '../quiz/sit.ts';

function begun(cards: number | string = 3) {
  const v = vaultOf({ a: cards }, RESTING);
  const r = reviewer(v);
  r.start();
  r.next();
  /** Turns the card, then grades it and asks the next in one step, as the terminal and the page do. */
  const pass = (rating = 'good') => {
    r.reveal();
    return takeStep(v.context(), steps.rate(rating, { by: 'learner' }), steps.next).quiz;
  };
  return { v, r, pass, file: sit(v).file() };
}

test('a card takes two short lines, which read back as whole events', () => {
  const { v, pass } = begun();
  pass('again');
  const [started, ...lines] = v.evidence();
  expect(lines.map(({ v, id, at, day, ...rest }) => rest)).toEqual([
    { type: 'asked', item: 1 },
    { type: 'revealed', item: 1 },
    { type: 'verdict', item: 1, attempt: 1, verdict: 'incorrect', by: 'learner', next: 2 },
  ]);
  const { id } = started.items[0].question;
  expect(readHistory(v.root).answers).toMatchObject([
    { quiz: started.quiz, question: id, node: 'a', style: 'review', prompt: 'Question a-1' },
  ]);
});

test('the review that is read is the one that was written', () => {
  const { v, pass } = begun('uno:::one\n\n==Lima== is in Peru.\n\nTwo\nlines\n?\nA back\n\nq::a ^own-id');
  for (const rating of ['again', 'hard', 'easy', 'again']) pass(rating);
  const { quiz } = takeStep(v.context(), steps.takeBack, finishQuiz);
  expect(latestQuiz(v.root)).toEqual(quiz);
});

test('a bank item keeps its node, or its lack of one', async () => {
  const v = vaultOf({ a: '' }, RESTING);
  const item = { type: 'subjective', answer: 'x' };
  const items = [
    { ...item, id: 'p#1', node: 'a', question: 'Own' },
    { ...item, id: 'p2', question: 'Loose' },
  ];
  v.write('problems/bank/set.json', JSON.stringify(items));
  await sit(v).whole(['--practice'], 'ss');
  const r = reviewer(v);
  expect(r.on(1).run().toSorted()).toEqual(['Loose', 'Own']);
  const about = (style: string) =>
    readHistory(v.root)
      .answers.filter((answer) => answer.style === style)
      .map(({ question, node, fingerprint }) => [question, node, fingerprint])
      .sort();
  expect(about('review')).toEqual(about('practice'));
});

test.each([
  ['in its middle', 30, 'a-2', 1],
  ['just before its line break', 1, 'a-3', 2],
])('a last line torn %s costs no earlier grade, and the review goes on', (_, cut, goesOnWith, graded) => {
  const { v, r, pass, file } = begun();
  pass();
  pass();
  v.write(file, v.read(file).slice(0, -cut));
  expect(r.dueDays()).toHaveLength(graded);
  expect(r.card()).toBe(goesOnWith);
  while (r.card() !== null);
  expect(r.finish().score).toEqual({ correct: 3, total: 3 });
  expect(r.dueDays()).toHaveLength(3);
});

test.each([
  ['Windows line ends and a byte order mark', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['every line twice', (text: string) => text + text],
  ['a blank first line', (text: string) => `\n${text}`],
  ["a merge's conflict marks", (text: string) => `<<<<<<< ours\n${text}=======\n${text}>>>>>>> theirs\n`],
])('a file with %s reads the same', (_, change) => {
  const { v, r, pass, file } = begun();
  pass('again');
  pass();
  const before = [latestQuiz(v.root), r.totals()];
  v.write(file, change(v.read(file)));
  expect([latestQuiz(v.root), r.totals()]).toEqual(before);
});

test('a review whose first line is damaged is named in a warning', async () => {
  const { v, pass, file } = begun();
  pass();
  v.write(file, v.read(file).slice(20));
  expect((await v.json(['progress'])).warnings).toEqual([expect.stringContaining(file)]);
});
