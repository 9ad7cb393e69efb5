import { describe, expect, test } from 'vitest';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { cardsOf, unpackCards } from '../../src/markdown/cards/cards.ts';
import { parseCards } from '../../src/markdown/cards/parse.ts';
import { DEFAULT_CARD_SYNTAX, readCardSyntax } from '../../src/markdown/cards/syntax.ts';

const note = (cards) => ({ text: `## Cards\n${cards}\n`, bodyStart: 0, layout: DEFAULT_LAYOUT });
const read = (cards, syntax = DEFAULT_CARD_SYNTAX) => cardsOf(note(cards), syntax);
const sides = (cards, syntax?) => read(cards, syntax).cards.map(({ front, back }) => `${front} → ${back}`);
const ids = (cards) => read(cards).cards.map(({ id }) => id);
const warnings = (cards) => read(cards).problems.map(({ rule, line }) => `${rule}:${line}`);
const plugin = (settings) => readCardSyntax(JSON.stringify({ settings }));
const SR = '<!--SR:!2030-01-02,4,270-->';

describe('a well-written card is read without a warning', () => {
  test.each([
    ['one way', 'LIFO :: stack', ['LIFO → stack']],
    ['both ways', 'FIFO:::queue', ['FIFO → queue', 'queue → FIFO']],
    ['in a task', '- [x] LIFO::stack', ['LIFO → stack']],
    ['with code', 'Is ``a`::b`` a path?::No', ['Is ``a`::b`` a path? → No']],
    ['with math', 'Head of $x :: xs$::$x$', ['Head of $x :: xs$ → $x$']],
    ['with prices', 'Twice $4::$8', ['Twice $4 → $8']],
    ['on several lines, with a hard break', 'Two  \nsorts\n??\nheap', ['Two  \nsorts → heap', 'heap → Two  \nsorts']],
    ['with a gap in a formula', 'Sum\n?\n$$\na\n\n::b\n$$', ['Sum → $$\na\n\n::b\n$$']],
    ['with a formula that opens mid-line', 'Sum::$$\na\n$$\n\nOne::$$1$$', ['Sum → $$\na\n$$', 'One → $$1$$']],
    ['with a fence in a fence', 'Q\n?\n````\n```\n\na::b\n````', ['Q → ````\n```\n\na::b\n````']],
    ['whose answer looks like syntax', 'Optional in a regex\n?\n?', ['Optional in a regex → ?']],
    ['after comments', '<!-- a\n\nb::c -->\n<!-- d --> Q::A %%why%%', ['Q → A']],
    ['hidden from reading view', '%%\nQ::A\n%%\n\n%% R::B %%', ['Q → A', 'R → B']],
    ['with a deck, a schedule and an id', `#flashcards/x Q::A ${SR} ^q`, ['Q → A']],
    ['with a callout', `Q\n?\nA\n> [!sr|card-metadata] \n>  ${SR}`, ['Q → A']],
    ['as a cloze', '==a== then\n==b;;second==', ['[...] then\nb → a then\nb', 'a then\n[second] → a then\nb']],
    ['as a cloze of math', '==$$mc^2$$== is E', ['[...] is E → $$mc^2$$ is E']],
    ['as a cloze beside an operator', 'x == 1 is ==true==', ['x == 1 is [...] → x == 1 is true']],
    ['as numbered clozes', '==4;;x== ==2;;y== ==4;;z;;h==', ['x [...] z → x y z', '[...] y [h] → x y z']],
    ['as overlapping clozes', '==as;;x== ==ha;;y==', ['[...] [...] → x [...]', 'x [...] → x y']],
    ['but not from code', '> ```\n> a::b\n> ```\n\n    c::d\n\n`a ==b== c` <code>e::f</code>', []],
  ])('%s', (_, text, expected) => {
    for (const eol of ['\n', '\r\n', '\r']) {
      expect(sides(text.replaceAll('\n', eol))).toEqual(expected);
      expect(warnings(text.replaceAll('\n', eol))).toEqual([]);
    }
  });
});

test.each([
  ['a stranded separator', 'Q\n\n?\n\nA', 'broken-card:4'],
  ['an empty side', 'Q:: ^id', 'broken-card:2'],
  ['an orphaned schedule', `Q::A\n\n${SR}`, 'broken-card:4'],
  ['an unclosed fence', 'Q::A\n\n~~~\nR::B', 'broken-card:4'],
  ['an unclosed comment', '<!-- Q', 'broken-card:2'],
  ['an unclosed cloze', 'A ==heap', 'broken-card:2'],
  ['an Anki cloze', 'A {{c1::heap}}', 'broken-card:2'],
  ['full-width colons', '堆：：heap', 'broken-card:2'],
  ['a quoted separator', '> Q\n> ?\n> A', 'broken-card:3'],
  ['mixed deletions', '==1;;a== ==b==', 'broken-card:2'],
  ['merged cards', 'Q\n?\nA\nB\nR\n?\nC', 'broken-card:7'],
  ['a repeated card', 'Q::A\n\nQ :: A', 'duplicate-card:4'],
  ['a repeated block id', 'Q::A ^x\n\nR::B ^x', 'duplicate-card:4'],
  ['cards that touch', 'Q::A\nR::B', 'packed-cards:2'],
])('%s draws a warning at its line', (_, text, expected) => {
  expect(warnings(text)).toEqual([expected]);
});

test.each(['```\ncode\n## Cards\nQ::A', '%%\n## Cards\nQ::A\n%%', '### Cards\nQ::A'])(
  'a Cards heading that does not count draws a warning: %j',
  (text) =>
    expect(cardsOf({ text, bodyStart: 0, layout: DEFAULT_LAYOUT }, DEFAULT_CARD_SYNTAX).problems).toMatchObject([
      { line: 1 },
    ]),
);

test('a hinted year is an answer, not a cloze number', () => {
  expect(read('Unicode: ==1991;;year==')).toMatchObject({
    cards: [{ front: 'Unicode: [year]', blanks: ['1991'] }],
    problems: [{ rule: 'broken-card' }],
  });
});

test('ids survive order, spacing, schedules and a second direction', () => {
  const before = ids('Café::A\n\nQ\nR\n?\nB\n\n==c== ==d==');
  const after = ids(`==c== ==d==\n${SR}\n\nQ  \r\nR\r\n?\r\nB\r\n${SR}\n\n- Cafe\u0301 ::: A`);
  expect(after).toEqual(expect.arrayContaining(before));
  expect(new Set(after).size).toBe(5);
});

test('a block id names a card, once', () => {
  expect(ids('Q:::A ^x\n\n==3;;a== ==1;;b==\n^y')).toEqual(['x', 'x:r', 'y:c1', 'y:c3']);
  expect(ids('Q::A ^x\n\nR::B ^x')).toEqual(['x', ...ids('R::B')]);
});

test('a packed run gives each cloze line a card, and unpacks without moving a comment', () => {
  const packed = `Q::A\n${SR}\nR\n?\nx::y\nz\n==c==\n==d==\n    S::B`;
  expect(sides(packed)).toEqual(['Q → A', 'R → x::y\nz', '[...] → c', '[...] → d', 'S → B']);
  expect(unpackCards(note(packed), DEFAULT_CARD_SYNTAX)).toBe(
    note(`Q::A\n${SR}\n\nR\n?\nx::y\nz\n\n==c==\n\n==d==\n\nS::B`).text,
  );
});

test('any stretch of a note gives cards with their source lines', () => {
  const text = `skipped::x\n# Title\n\nQ\n?\nA ^id\n${SR}\n\nskipped::y`;
  const stretch = { start: text.indexOf('#'), end: text.lastIndexOf('skipped'), line: 2 };
  const { written } = parseCards(text, stretch, DEFAULT_CARD_SYNTAX);
  expect(written).toMatchObject([{ line: 4, lastLine: 7, blockId: 'id', schedule: '!2030-01-02,4,270' }]);
  expect(text.slice(written[0].start, written[0].end)).toBe(`Q\n?\nA ^id\n${SR}`);
});

describe("the vault's plugin settings", () => {
  test('can swap the separators', () => {
    const syntax = plugin({ singleLineCardSeparator: ':::', singleLineReversedCardSeparator: '::' });
    expect(sides('a:::b\n\nc::d', syntax)).toEqual(['a → b', 'c → d', 'd → c']);
  });

  test('can end cards with a marker, and a missing marker merges nothing', () => {
    const syntax = plugin({ multilineCardEndMarker: '+++' });
    expect(sides('Q\n?\na\n\n==b==\n+++\nprose\n\nR\n?\n\nc\n\nd\n\nS::e\n\n==f==\n\ng\n\n+++', syntax)).toEqual([
      'Q → a\n\n==b==',
      'R → c\n\nd',
      'S → e',
      '[...]\n\ng → f\n\ng',
    ]);
    expect(unpackCards(note('==a==\nQ::A'), syntax)).toBe(note('==a==\n+++\n\nQ::A').text);
  });

  test.each([
    [{ convertBoldTextToClozes: true }, 'a **b;;h**'],
    [{ clozePatterns: ['{{[c123::]answer[::hint]}}'] }, 'a {{c1::b::h}}'],
    [{ clozePatterns: ['==answer==[^\\[hint\\]][\\[^123\\]]'] }, 'a ==b==^[h][^1]'],
  ])('can change the cloze pattern: %j', (settings, text) => {
    expect(sides(text, plugin(settings))).toEqual(['a [h] → a b']);
  });

  test.each(['', '{', 'null', '{"settings":{"singleLineCardSeparator":"","clozePatterns":3}}'])(
    'fall back on the defaults: %j',
    (json) => expect(readCardSyntax(json)).toMatchObject(DEFAULT_CARD_SYNTAX),
  );
});

describe('text that a blank line cut off from its card', () => {
  const TABLE = '| a | b |\n|---|---|\n| 1 | 2 |';
  test.each([
    ['table', `Q\n?\nA\n\n${TABLE}`, 6],
    ['paragraph', 'Q\n?\nA\n\nMore.\n\nAnd more.\n\nR::B', 6],
    ['paragraph', 'Q\n?\nA\n\n![[figure.png]]', 6],
    ['list', 'Q\n??\n1. a\n\n2. b', 6],
    ['code block', 'Q\n?\nA\n\n```\nx\n```', 6],
    ['formula', 'Q::It is:\n\n$$\nx\n$$', 4],
    ['table', `The ==metals== melt.\n\n${TABLE}`, 4],
    ['table', `${TABLE}\n\nWhich is larger?\n?\nb`, 2],
    ['paragraph', 'What is printed?\n\n```\nx\n```\n?\n1', 2],
    ['paragraph', 'Which?\n\nA. x\nB. y\n?\nA', 2],
  ])('draws one warning: a %s in %j', (name, text, line) => {
    expect(read(text).problems).toMatchObject([
      { rule: 'broken-card', line, message: expect.stringContaining(`cuts this ${name} off`) },
    ]);
  });

  test.each([
    'These are from the lecture.\n\nQ\n?\nA',
    'Q::A\n\nA remark.',
    'A ==heap==.\n\n```\nAn extra.\n```\n\nQ\n?\nA',
    'A ==heap==.\n\nA remark.',
    'A ==heap== is:\n\n> An extra.',
    'Q\n?\nA\n\nHarder ones:\n\nR::B',
    ...['### More\n\nProse.', '---\n\nProse.', '#tag', '> [!tip]\n> Hm.', '[^1]: A note.', '**Part two**']
      .concat('[[a]] | [[b]]', 'Source: the lecture', '<!-- off -->')
      .map((after) => `Q\n?\nA\n\n${after}`),
  ])('is not seen in %j', (text) => expect(warnings(text)).toEqual([]));

  test('is not seen after an end marker', () => {
    expect(read('Q\n?\nA\n+++\n\nProse.', plugin({ multilineCardEndMarker: '+++' })).problems).toEqual([]);
  });
});
