import { describe, expect, test } from 'vitest';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { cardText } from '../../src/import/plan/card-text.ts';
import { cardsOf } from '../../src/markdown/cards/cards.ts';
import { hashCard } from '../../src/markdown/cards/sides.ts';
import { DEFAULT_CARD_SYNTAX } from '../../src/markdown/cards/syntax.ts';

const read = (text) =>
  cardsOf({ text: `## Cards\n${text}\n`, bodyStart: 0, layout: DEFAULT_LAYOUT }, DEFAULT_CARD_SYNTAX).cards;
const many = (count, line, between = '\n') => Array.from({ length: count }, (_, at) => line(at)).join(between);
const item = (at) => `- Word ${at} is ==w${at}==.`;
const lineCount = (cards) => new Set(cards.map(({ line }) => line)).size;

test('a short list is shown whole, and its cards share a line', () => {
  const cards = read(many(20, item));
  expect(cards[3].back).toBe(many(20, item).replaceAll('==', ''));
  expect(lineCount(cards)).toBe(1);
});

test('an item of a long list has its own line, and the id that the whole list gives it', () => {
  const list = many(21, item);
  expect(read(list)[3]).toEqual({
    id: `${hashCard(list)}:c4`,
    form: 'cloze',
    front: '- Word 3 is [...].',
    back: '- Word 3 is w3.',
    blanks: ['w3'],
    tags: [],
    line: 5,
  });
  expect(read(`${list}\n^words`)[3].id).toBe('words:c4');
});

describe('a card of a long cloze shows', () => {
  const rest = many(30, item);
  test.each([
    [
      'its parents and the lead',
      `Animals:\n- Birds\n\t- Owls\n- Fish\n\t- Eels\n\t- Sharks have ==cartilage==\n\t  for bones\n${rest}`,
      'Animals:\n- Fish\n\t- Sharks have [...]\n\t  for bones',
    ],
    ['the items that describe it', `- ==Mammals==\n  - have fur\n${rest}`, '- [...]\n  - have fur'],
    ['the nearest label', `Old:\n- a\nNew:\n${rest}`, 'New:\n- Word 0 is [...].'],
    ['its code', `- ==ls== runs:\n  \`\`\`\n  - x\n  \`\`\`\n${rest}`, '- [...] runs:\n  ```\n  - x\n  ```'],
    [
      'the header of its table',
      `| n | w |\n|---|---|\n| x | y |\n${many(30, (at) => `| ${at} | ==w${at}== |`)}`,
      '| n | w |\n|---|---|\n| 0 | [...] |',
    ],
    ['its sentence', many(30, (at) => `Dr. Number ${at} wraps\nto ==w${at}==.`, ' '), 'Dr. Number 0 wraps\nto [...].'],
    ['its line', `German\n${many(30, (at) => `wort ${at} ==w${at}==`)}`, 'German\nwort 0 [...]'],
    ['a neighbour, if it is all gap', many(30, (at) => `- ==w${at}==`), '- [...]\n- w1'],
    ['every gap of its number', many(30, (at) => `- n${at} ==${(at % 29) + 1};;w==`), '- n0 [...]\n- n29 [...]'],
  ])('%s', (_, text, front) => {
    for (const eol of ['\n', '\r\n']) expect(read(text.replaceAll('\n', eol))[0].front).toBe(front);
  });
});

test('cards that show one another share a line', () => {
  const cards = read(`- ==a== and ==b==\n<!-- note -->\n- ==France==\n  - capital ==Paris==\n${many(30, item)}`);
  expect(cards.slice(0, 6).map(({ line }) => line)).toEqual([2, 2, 4, 4, 6, 7]);
});

test.each([
  ['a list', (count) => many(count, item)],
  ['a list under a long parent', (count) => `- ${'word '.repeat(count)}\n${many(count, (at) => `  ${item(at)}`)}`],
  ['a table', (count) => `a|b\n-|-\n${many(count, (at) => `${at}|==w${at}==`)}`],
  ['a quote', (count) => many(count, (at) => `> ${item(at)}`)],
  ['one line of sentences', (count) => many(count, (at) => `第${at}个是==词${at}==。`, '')],
  ['one line without sentences', (count) => many(count, (at) => `==w${at}==`, ', ')],
])('%s grows in proportion, and every card hides its own answer', (_, make) => {
  const [small, large] = [read(make(300)), read(make(1200))];
  expect(large).toHaveLength(1200);
  expect(JSON.stringify(large).length / JSON.stringify(small).length).toBeLessThan(5);
  for (const { front, back, blanks } of large) expect(front.replace('[...]', blanks[0])).toBe(back);
});

test('an imported long list is written as one cloze', () => {
  const pieces = Array.from({ length: 30 }, (_, at) => [
    `\n- Word ${at} is `,
    { number: at + 1, answer: `w${at}` },
    '.',
  ]);
  const written = cardText({ form: 'cloze', where: '', pieces: pieces.flat() }, DEFAULT_CARD_SYNTAX);
  expect(written.markdown).toBe(many(30, item));
});
