import { expect, test } from 'vitest';
import { readClozes } from '../../src/import/anki-cloze.ts';

const tex = String.raw;
const blank = (number, answer, hint?) => ({ number, answer, ...(hint && { hint }) });
const textsOf = (html) => readClozes(html).cards.map(({ text }) => text.pieces ?? [text.front, text.back]);

test.each([
  ['{{c2::a::which?}}, {{c1::b}} {{c2::c}}', [blank(2, 'a', 'which?'), ', ', blank(1, 'b'), ' ', blank(2, 'c')]],
  ['a{{c1::&nbsp;<b>b</b> }}c', ['a ', blank(1, '**b**'), ' c']],
  ['<b>{{c1::a}}</b> b', ['**', blank(1, 'a'), '** b']],
  ['{{c1::<b>a}}</b> b', [blank(1, 'a'), ' b']],
  ['List:{{c1::<div>a</div><div>b</div>}}<div>end</div>', ['List:\n', blank(1, 'a\nb'), '\nend']],
  [tex`{{c1::\(\frac{a}{b^{2}}\)}}`, [blank(1, tex`$\frac{a}{b^{2}}$`)]],
  [tex`so \({{c1::e^{x}}}\)`, ['so ', blank(1, '$e^{x}$')]],
  ['{{c1::<code>std::map</code>::type}}', [blank(1, '`std::map`', 'type')]],
  ['{{c1::{}} opens', [blank(1, '{'), ' opens']],
  ['{{c1::a}} {{c2::open', [blank(1, 'a'), ' {{c2::open']],
])('%s is one cloze', (html, pieces) => {
  expect(textsOf(html)).toEqual([pieces]);
});

test('nested deletions become a cloze for each number', () => {
  expect(textsOf('{{c1::a {{c2::b}}}} c')).toEqual([
    [blank(1, 'a b'), ' c'],
    ['a ', blank(2, 'b'), ' c'],
  ]);
});

test('a deletion inside math or code becomes a question, and leaves them whole', () => {
  expect(textsOf(tex`{{c1::Half}}: \(\frac{1}{ {{c2::2}} }\)`)).toEqual([
    [blank(1, 'Half'), tex`: $\frac{1}{ 2 }$`],
    [tex`Half: $\frac{1}{ [...] }$`, tex`Half: $\frac{1}{ 2 }$`],
  ]);
  expect(textsOf('<pre>f({{c1::x::name}})</pre>')).toEqual([['```\nf([name])\n```', '```\nf(x)\n```']]);
});

test('a text without a deletion gives no card', () => {
  expect(textsOf('{{a}} b::c')).toEqual([]);
});
