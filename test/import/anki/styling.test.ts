import { expect, test } from 'vitest';
import { plainAnswer, plainQuestion } from '../../../src/actions/look/plain-side.ts';
import { renderMarkdown } from '../../../src/cli/terminal/markdown.ts';
import { paintOf } from '../../../src/cli/text/paint.ts';
import { visible } from '../../../src/quiz/marking/visible.ts';
import { BASIC, CLOZE } from './package.mjs';
import { read } from './read.ts';

const BACK = '{{FrontSide}}<hr id=answer>{{Back}}';
const typeOf = (css, front = '{{Front}}', back = BACK) => ({ ...BASIC, css, templates: [[front, back]] });
const sides = async (type, notes, options = {}) =>
  (
    await read(
      notes.map((fields) => ({ type, fields })),
      options,
    )
  ).cards.map(({ front, back }) => [front, back]);
const KEYED = '{{Front}}<div id="key" class="a b">{{Back}}</div>';

test.each([
  '#key { display: none }',
  '.card1 .a { visibility: hidden }',
  '#qa > .b { font-size: 0px }',
  '.a { opacity: 0 }',
  '.a { color: rgba(0, 0, 0, 0) }',
  ':root { --ink: #333 } .a { color: var(--ink); background: #333 }',
  '.a { height: 0; overflow: hidden }',
  '#key { display: none } div.a.b { display: block }',
  '.a { display: none !important } #key { display: block }',
  '@media screen and (min-width: 600px) { .a { display: none } }',
  'p:odd(( { } ) ) {} .x::before, .a { display: none }',
  '@import url("_more.css");',
])('%s keeps the answer out of the question', async (css) => {
  for (const layout of ['latest', 'legacy1']) {
    const options = { layout, media: { '_more.css': '.a { display: none }' } };
    expect(await sides(typeOf(css, KEYED), [['Peru', 'Lima']], options)).toEqual([['Peru', 'Lima']]);
  }
});

test.each([
  '.card2 .a, .mobile .a, .nightMode .a, .a:hover { display: none }',
  '@media print { .a { display: none } } @media (max-width: 400px) { .a { display: none } }',
  '.a { display: none } .b { display: block }',
  '.card { font-size: 0 } div { font-size: 20px }',
  '.a { opacity: 0; animation: appear 1s forwards }',
])('%s hides nothing', async (css) => {
  expect(await sides(typeOf(css, KEYED, '{{Back}}!'), [['Peru', 'Lima']])).toEqual([['Peru\nLima', 'Lima!']]);
});

test('what the back or a click shows of the front is in the answer', async () => {
  const gap = typeOf(
    '.gap { visibility: hidden } .back .gap { visibility: visible }',
    '{{Front}}',
    '<div class=back>{{FrontSide}}</div>',
  );
  expect(await sides(gap, [['In <span class=gap>Lima</span> now', '']])).toEqual([['In [...] now', 'In Lima now']]);
  const hint = 'Peru<a onclick="show()"></a><div hidden>On the coast</div>';
  expect(await sides(BASIC, [[hint, 'Lima']])).toEqual([['Peru', 'Lima\nOn the coast']]);
  const folded = typeOf('.more { display: none }', '{{Front}}', '<p class=more>{{Back}}</p><script>show()</script>');
  expect(await sides(folded, [['Peru', 'Lima']])).toEqual([['Peru', 'Lima']]);
});

test('the preview names a front whose script may show what is hidden', async () => {
  const type = typeOf('.a { display: none }', `${KEYED}<script>run()</script>`);
  expect((await read([{ type, fields: ['Peru', 'Lima'] }])).assumed).toContainEqual(
    expect.stringMatching(/note 1, the front hides/),
  );
});

test.each([
  ['The <u>owl</u> hunts', 'The <u>owl</u> hunts'],
  ['The <span class=line>owl</span> hunts', 'The <u>owl</u> hunts'],
  ['The <font color="#ff0000">owl</font> hunts', 'The <font color="red">owl</font> hunts'],
  ['The <b class=verb>owl</b> hunts', 'The **<font color="green">owl</font>** hunts'],
  ['The <span style="background-color: yellow">owl</span> hunts', 'The <mark>owl</mark> hunts'],
  ['Is <u>\\(a<b\\)</u>?', 'Is <u>$a<b$</u>?'],
  ['The <span style="color: rgb(34, 34, 34); background: white">owl</span> hunts', 'The owl hunts'],
  ['<font color="#999999">k</font>night', '<font color="gray">k</font>night'],
  ['<font color="#999999">knight</font>', 'knight'],
  ['<b><ruby>本<rt>ほん</rt></ruby></b>を', '<ruby>**本**<rt>**ほん**</rt></ruby>を'],
  ['私は<b><i><u>本</u></i></b>を', '私は<u>***本***</u>を'],
  ['<b>a <u>owl</u></b>s', '**a** <u>**owl**</u>s'],
  ['<ruby>本<rt style="visibility: hidden">ほん</rt></ruby>を', '<ruby>本</ruby>を'],
  ['<font color=blue>The owl hunts</font>', 'The owl hunts'],
])('%s is asked as %s', async (html, front) => {
  const type = typeOf('.line { text-decoration: underline } .verb { color: #080 }');
  expect(await sides(type, [[html, 'x']])).toEqual([[front, 'x']]);
});

test('a colour for a whole field is kept if it differs between notes, or the card names it', async () => {
  const notes = [
    ['See', 'm'],
    ['See', 'f'],
  ];
  const css = '.card { color: navy } .m { color: blue } .f { color: red }';
  expect(await sides(typeOf(css), notes.slice(0, 1))).toEqual([['See', 'm']]);
  expect(await sides(typeOf(css, '<p class="{{Back}}">{{Front}}</p>'), notes)).toEqual([
    ['<font color="blue">See</font>', 'm'],
    ['<font color="red">See</font>', 'f'],
  ]);
  expect(await sides(typeOf(css, 'The red word? <span class=f>{{Front}}</span>'), [['See', 'f']])).toEqual([
    ['The red word? <font color="red">See</font>', 'f'],
  ]);
});

test('no tag goes across the edge of a blank', async () => {
  const { cards } = await read([{ type: CLOZE, fields: ['In <font color=red>old {{c1::Lima}}</font>', ''] }]);
  expect(cards[0].pieces).toEqual([
    'In <font color="red">old</font> ',
    { number: 1, answer: '<font color="red">Lima</font>' },
  ]);
});

test.each(['[[rect1::10,20,60,30]]', '[{"left":10,"top":20}]', '10,20,60,30'])(
  'masks as %s name the note',
  async (masks) => {
    const type = typeOf('', '{{Front}}<script>drawMasks()</script>');
    const { cards, skipped } = await read([{ type, fields: ['<img src="leaf.png">', masks] }]);
    expect([cards, skipped]).toEqual([[], [{ where: 'note 1 in Deck', why: expect.stringContaining('masks') }]]);
  },
);

test('the terminal says the marks in words, and a typed answer is compared without them', () => {
  const text = 'The <u><font color="red">owl</font></u> <mark>hunts</mark>';
  expect(renderMarkdown(text, 80, paintOf(false, String))).toBe('The [underlined: [red: owl]] [marked: hunts]');
  expect(visible(text).text).toBe('The owl hunts');
});

test('a list of cards says the marks in words too, but not in code', () => {
  expect(plainQuestion('<u>owl</u> `<u>x</u>`')).toBe('[underlined: owl] `<u>x</u>`');
  expect(plainQuestion('<ruby><u>本</u><rt>ほん</rt></ruby>')).toBe('[underlined: 本] (ほん)');
  expect(plainAnswer('<font color="red">owl</font>\n```\n<u>x</u>\n```')).toBe('[red: owl]\n```\n<u>x</u>\n```');
});

test('a rule for one card of a cloze note applies to that card, and parts the note only if it matters', async () => {
  const templates = [['{{cloze:Text}}<p>{{Back Extra}}</p>', '{{cloze:Text}}']];
  const fields = ['{{c1::Lima}} is in {{c2::Peru}}', 'Capital of Peru'];
  const withHint = async (css) =>
    (await read([{ type: { ...CLOZE, css, templates }, fields, cards: [{ ord: 0 }, { ord: 1 }] }])).cards.map((card) =>
      JSON.stringify(card.pieces ?? card.front).includes('Capital'),
    );
  expect(await withHint('.card2 p { display: none }')).toEqual([true, false]);
  expect(await withHint('.card2 { background: ivory }')).toEqual([true]);
});

test('the preview names notes that only a shade tells apart', async () => {
  const said = async (...fronts) =>
    (await read(fronts.map((front, at) => ({ type: BASIC, fields: [front, `tone ${at}`] })))).assumed;
  expect(await said('Say <font color="#87cefa">ma</font>', 'Say <font color="#0000cd">ma</font>')).toEqual([
    expect.stringContaining('different answers: notes 1 and 2.'),
  ]);
  expect(await said('Say ma', 'Say ma')).toEqual([]);
});

test("a red word in a field that its template colours is the field's only mark, unless that colour is a code", async () => {
  const type = typeOf('.m { color: navy } .f { color: green }', '<p class="{{Back}}">{{Front}}</p>');
  const front = 'An <font color=red>owl</font>';
  expect(await sides(type, [[front, 'm']])).toEqual([['An <font color="red">owl</font>', 'm']]);
  expect(
    (
      await sides(type, [
        [front, 'm'],
        [front, 'f'],
      ])
    ).map(([asked]) => asked),
  ).toEqual([
    '<font color="blue">An</font> <font color="red">owl</font>',
    '<font color="green">An</font> <font color="red">owl</font>',
  ]);
});

test.each([
  ['The <big>owl</big> hunts.', true],
  ['The <span style="font-size: 40px">owl</span> hunts.', true],
  ['<span style="font-size: 40px">The owl hunts.</span>', false],
])('a size on part of a question is named: %s', async (front, isNamed) => {
  const deck = await read([{ type: typeOf(''), fields: [front, 'noun'] }]);
  expect(JSON.stringify(deck).includes('a size or font')).toBe(isNamed);
});
