import { describe, expect, it } from 'vitest';
import type { Question } from '../../src/core/model/question.ts';
import { readHedges } from '../../src/quiz/marking/hedges.ts';
import { keywordsIn, markByRule } from '../../src/quiz/marking/mark.ts';
import { readPrediction } from '../../src/quiz/proctor/steps.ts';
import { refersToOthers } from '../../src/quiz/questions/shuffle-options.ts';

const base: Question = { id: 'a#1', node: 'a', origin: 'card', type: 'subjective', prompt: 'Q', answer: null };
const free = (answer: string): Question => ({ ...base, answer });
const choice: Question = { ...base, type: 'choice', answer: 'heap', options: ['stack', 'heap', '-1', '1'], right: [1] };
const falsehood: Question = { ...base, type: 'true_false', answer: 'false', truth: false };

describe('an exact match', () => {
  it.each([
    ['Binary Heap', ' binary   heap. '],
    ['O(n log n)', 'O(nlogn)'],
    ['abc 12', 'ＡＢＣ　１２'],
    ['$x+1$', 'x + 1'],
    ['O(n²)', 'O(n^2)'],
    ['3', 'Three'],
    ['21', 'twenty-one'],
    ['12', '十二'],
    ['1000', '1,000'],
    ['0.5', '.50'],
    ['−1', 'minus one'],
  ])('takes %s written as "%s"', (key, text) => {
    expect(markByRule(free(key), text)).toBe('correct');
  });

  it.each([
    ['-1', '1'],
    ['O(n²)', 'O(n)'],
    ['2²', '22'],
    ['2ˣ', '2x'],
    ['Aᵀ', 'AT'],
    ['xⱼ', 'xj'],
    ['1.5', '15'],
    ['1 2', '12'],
    ['5!', '5'],
    ['C++', 'C'],
    ['O(n)', 'o(n)'],
    ['x < y', 'x > y'],
    ['0010', '10'],
    ['9007199254740993', '9007199254740992'],
    ['stable', 'not stable'],
    ['heap', 'priority queue'],
  ])('leaves %s against "%s" to the judge', (key, text) => {
    expect(markByRule(free(key), text)).toBeNull();
  });

  it('keeps letter case in the output of code', () => {
    const question: Question = { ...base, type: 'code_prediction', answer: 'True\n1.0' };
    expect(markByRule(question, 'True \n1.0\n')).toBe('correct');
    expect(markByRule(question, 'true\n1')).toBeNull();
  });
});

describe('a choice', () => {
  it.each(['b', 'B', 'b)', '(B)', 'B.', 'Ｂ', 'option b', 'B) heap', 'Heap', 'b, because it is a tree'])(
    'reads "%s" as the right option',
    (text) => expect(markByRule(choice, text)).toBe('correct'),
  );

  it.each(['a', 'C)', 'stack', '-1'])('marks "%s" a miss', (text) => {
    expect(markByRule(choice, text)).toBe('incorrect');
  });

  it.each(['a or b', 'a, b', 'a heap', 'z', 'no idea', 'A) heap', 'the second'])('leaves "%s" to the judge', (text) => {
    expect(markByRule(choice, text)).toBeNull();
  });

  it('needs every right option when there are several', () => {
    const both = { ...choice, right: [0, 1] };
    expect(['b and a', 'AB', 'a'].map((text) => markByRule(both, text))).toEqual(['correct', 'correct', 'incorrect']);
  });

  it.each(['All of the above', 'A and B', 'a and c', 'Neither', 'Both are right', 'None of the answers', '以上都对'])(
    'knows that "%s" refers to other options',
    (option) => expect(refersToOthers(option)).toBe(true),
  );

  it.each(['A binary heap', 'All leaves are black', 'Vitamin C'])('knows that "%s" stands alone', (option) => {
    expect(refersToOthers(option)).toBe(false);
  });
});

describe('a true/false verdict', () => {
  it.each([
    'false',
    'F',
    'No.',
    'ｆａｌｓｅ',
    '错',
    'False, it is linear',
    'false because it is only true when sorted',
  ])('reads "%s" as false', (text) => expect(markByRule(falsehood, text)).toBe('correct'));

  it.each(['true', 't', 'Yes!', '对'])('marks "%s" a miss', (text) => {
    expect(markByRule(falsehood, text)).toBe('incorrect');
  });

  it.each([
    'no idea',
    'No, I don’t know',
    'not sure',
    'n.a.',
    'true or false',
    'true, no wait, false',
    "No, it's true.",
    'false positive',
    'for sure',
    '对不起',
  ])('leaves "%s" to the judge', (text) => expect(markByRule(falsehood, text)).toBeNull());
});

it('finds keywords in any case, and a number only as a whole', () => {
  expect(keywordsIn('It has two Children and 10 levels.', ['children', 'two', '2', '1', 'root'])).toEqual({
    covered: ['children', 'two', '2'],
    missing: ['1', 'root'],
  });
});

it.each([
  ['heap', 'high'],
  ['pretty sure it is heap', 'medium'],
  ['maybe heap', 'low'],
  ['no idea, but heap', 'guess'],
])('hears "%s" as %s', (text, sureness) => {
  expect(readHedges(text, 'heap')).toEqual({ sureness, bare: 'heap' });
});

it('reads a prediction as a share, and refuses what is none', () => {
  expect(['0.7', '7/10', '70%', 'None'].map(readPrediction)).toEqual([0.7, 0.7, 0.7, null]);
  for (const text of ['7', '0/0', '-1', 'lots']) expect(() => readPrediction(text)).toThrow(/not a prediction/);
});

// At this length, a pattern that backtracks would take minutes.
it.each(['a ', ' ', '*', '(', '0', '1,', '²', 'a, '])('reads a very long run of "%s"', (piece) => {
  const text = `${piece.repeat(200_000)}x y`;
  for (const question of [choice, falsehood, free('heap')]) expect(markByRule(question, text)).toBeNull();
  expect(keywordsIn(text, ['heap', '7']).covered).toEqual([]);
  expect(readHedges(text, 'heap').sureness).toBe('high');
  expect(refersToOthers(text)).toBe(false);
});
