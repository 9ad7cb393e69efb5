import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { takeStep } from '../../src/actions/proctor/take-step.ts';
import { finishQuiz } from '../../src/quiz/proctor/finish.ts';
import { inFlow } from '../../src/quiz/proctor/flow.ts';
import * as steps from '../../src/quiz/proctor/steps.ts';
import { readHistory } from '../../src/vault/evidence/history.ts';
import { latestQuiz } from '../../src/vault/evidence/quiz-file.ts';
import { memoriesIn } from '../progress/standing.ts';
import { RESTING, reviewer } from '../quiz/reviewer.ts';
import { sit, vaultOf } from '../quiz/sit.ts';

const PLAN = '.lstack/state/review.jsonl';

/** Three cards of `deck`, as release 1.1.0 logged them: the first missed, the second known, and the third on show. */
const OF_1_1_0 = fs.readFileSync('test/vault/review-1.1.0.jsonl', 'utf8');

async function begun(cards: number | string = 3) {
  const v = vaultOf({ a: cards }, RESTING);
  const r = reviewer(v);
  r.start();
  await r.next();
  /** Turns the card, then grades it and asks the next in one step, as the terminal and the page do. */
  const pass = async (rating = 'good') => {
    await r.reveal();
    return takeStep(
      v.context(),
      inFlow((flow) => flow.rate(rating, { by: 'learner' })),
      steps.next,
    ).quiz;
  };
  return { v, r, pass, file: sit(v).file() };
}

async function twoGraded() {
  const review = await begun();
  await review.pass('again');
  await review.pass();
  return review;
}

async function twoGradedIn110() {
  const v = vaultOf({ a: 3 }, RESTING);
  v.write('.lstack/state/quiz', `${JSON.parse(OF_1_1_0.split('\n')[0]).quiz}\n`);
  const file = sit(v).file();
  v.write(file, OF_1_1_0);
  v.setDay('2026-03-10', '12:30');
  return { v, r: reviewer(v), file };
}

test('the evidence gets the words of a card that is asked, once, and one line for each grade', async () => {
  const { v, r, pass } = await begun();
  await pass('again');
  const [started, ...lines] = v.evidence();
  expect(started).toMatchObject({ type: 'started', items: [], nodes: [] });
  const [{ question, fingerprint }] = lines;
  expect(lines.map(({ v, id, at, day, ...rest }) => rest)).toEqual([
    { type: 'wording', question, fingerprint, text: { front: 'Question a-1', back: 'key-a-1' } },
    { type: 'verdict', item: 1, question, fingerprint, attempt: 1, verdict: 'incorrect', by: 'learner' },
    expect.objectContaining({ type: 'wording', text: { front: 'Question a-2', back: 'key-a-2' } }),
  ]);
  expect(readHistory(v.store).answers).toMatchObject([{ quiz: started.quiz, question, node: 'a', style: 'review' }]);
  expect(await r.on(1).run()).toEqual(['a-1', 'a-2', 'a-3']);
  expect(v.evidence().flatMap(({ text }) => text?.back ?? [])).toEqual(['key-a-1', 'key-a-2', 'key-a-3']);
});

test('the evidence keeps a typed answer', async () => {
  const { v } = await begun();
  await sit(v).answer('my own words');
  expect(v.evidence().at(-1)).toMatchObject({ type: 'answered', item: 1, text: 'my own words' });
});

test('the review that is read is the one that was written', async () => {
  const { v, pass } = await begun('uno:::one\n\n==Lima== is in Peru.\n\nTwo\nlines\n?\nA back\n\nq::a ^own-id');
  for (const rating of ['again', 'hard', 'easy', 'again']) await pass(rating);
  const { quiz } = takeStep(
    v.context(),
    inFlow((flow) => flow.takeBack),
    finishQuiz,
  );
  expect(latestQuiz(v.store)).toEqual(quiz);
});

test('a bank item keeps its node, or its lack of one', async () => {
  const v = vaultOf({ a: '' }, RESTING);
  const item = { type: 'subjective', answer: 'x' };
  const items = [
    { ...item, id: 'p#1', node: 'a', question: 'Own' },
    { ...item, id: 'p2', question: 'Loose' },
  ];
  v.write('problems/bank/set.json', JSON.stringify(items));
  await sit(v).whole(['--style', 'exam'], 'ss');
  expect((await reviewer(v).on(1).run()).toSorted()).toEqual(['Loose', 'Own']);
  const about = (style: string) =>
    readHistory(v.store)
      .answers.filter((answer) => answer.style === style)
      .map(({ question, node, fingerprint }) => [question, node, fingerprint])
      .sort();
  expect(about('review')).toEqual(about('exam'));
});

test('a kill while a grade goes into the evidence costs no earlier grade, and that card is asked again', async () => {
  const { v, r, file } = await begun();
  await r.card();
  await r.next();
  await r.reveal();
  const plan = v.read(PLAN);
  r.grade('good');
  v.write(PLAN, plan);
  v.write(file, v.read(file).slice(0, -30));
  expect(r.dueDays()).toHaveLength(1);
  expect([await r.card(), await r.card(), await r.card()]).toEqual(['a-2', 'a-3', null]);
  expect(r.dueDays()).toHaveLength(3);
});

test('a torn last line of the plan costs no grade, and the review goes on', async () => {
  const { v, r } = await begun();
  await r.card();
  await r.card('easy');
  v.write(PLAN, v.read(PLAN).slice(0, -30));
  expect([await r.card(), await r.card(), await r.card()]).toEqual(['a-2', 'a-3', null]);
  expect(r.finish().score).toEqual({ correct: 3, total: 3 });
  expect(r.dueDays()).toEqual(['2026-03-12', '2026-03-19', '2026-03-12']);
});

test('a lost plan costs no grade, and the next review takes the cards that were left', async () => {
  const { v, r } = await twoGraded();
  fs.rmSync(v.path(PLAN));
  expect(await r.run()).toEqual(['a-3']);
  expect(r.dueDays()).toEqual(['2026-03-11', '2026-03-12', '2026-03-12']);
});

test('a damaged first line costs no grade', async () => {
  const { v, r, file } = await twoGraded();
  v.write(file, v.read(file).slice(20));
  expect(r.dueDays()).toEqual(['2026-03-11', '2026-03-12']);
});

describe.each([
  ['today', twoGraded],
  ['release 1.1.0', twoGradedIn110],
])('a review of %s', (_, open) => {
  test.each([
    ['Windows line ends and a byte order mark', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['every line twice', (text: string) => text + text],
    ['a blank first line', (text: string) => `\n${text}`],
    ["a merge's conflict marks", (text: string) => `<<<<<<< ours\n${text}=======\n${text}>>>>>>> theirs\n`],
  ])('reads the same with %s', async (_, change) => {
    const { v, r, file } = await open();
    const read = async () => [latestQuiz(v.store), memoriesIn(v), await v.json(['progress'])];
    const before = await read();
    v.write(file, change(v.read(file)));
    expect(await read()).toEqual(before);
    expect(r.dueDays()).toEqual(['2026-03-11', '2026-03-12']);
  });
});

describe('the short lines of release 1.1.0', () => {
  test('read back as whole events', async () => {
    const { v } = await twoGradedIn110();
    const [{ quiz, items }] = v.evidence();
    expect(readHistory(v.store).answers).toMatchObject([
      {
        quiz,
        question: items[0].question.id,
        node: 'a',
        style: 'review',
        verdict: 'incorrect',
        prompt: 'Question a-1',
      },
      { quiz, question: items[1].question.id, node: 'a', style: 'review', verdict: 'correct' },
    ]);
  });

  test('give the words by which a corrected card is known', async () => {
    const { v } = await twoGradedIn110();
    v.write('kb/a.md', v.read('kb/a.md').replace('Question a-2', 'Questions a-2'));
    expect((await v.json(['show', 'a'])).cards.map(({ due }) => due)).toEqual(['2026-03-11', '2026-03-12', null]);
  });

  test.each([
    ['whole', 0, 'a-3', 2],
    ['torn in its middle', 30, 'a-2', 1],
    ['torn just before its line break', 1, 'a-3', 2],
  ])('let an open review go on, with the last line %s', async (_, cut, goesOnWith, graded) => {
    const { v, r, file } = await twoGradedIn110();
    v.write(file, OF_1_1_0.slice(0, OF_1_1_0.length - cut));
    expect(r.dueDays()).toHaveLength(graded);
    expect(await r.card()).toBe(goesOnWith);
    while ((await r.card()) !== null);
    expect(r.finish().score).toEqual({ correct: 2, total: 3 });
    expect(r.dueDays()).toEqual(['2026-03-11', '2026-03-12', '2026-03-12']);
  });

  test('are named in a warning if their first line is damaged', async () => {
    const { v, file } = await twoGradedIn110();
    v.write(file, OF_1_1_0.slice(20));
    expect((await v.json(['progress'])).warnings).toEqual([expect.stringContaining(file)]);
  });
});
