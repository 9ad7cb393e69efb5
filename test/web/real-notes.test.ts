import { expect, test } from 'vitest';
import { plainAnswer } from '../../src/actions/look/plain-side.ts';
import { ankiHtml } from '../../src/export/formats/anki-html.ts';
import { visible } from '../../src/quiz/marking/visible.ts';
import { renderMarkdown } from '../../src/web/markdown/render.ts';
import { NEW, node, vault } from '../vault.ts';
import { site } from './site.ts';

const raw = String.raw;
const v = (files = {}) => vault({ 'kb/here.md': node('here'), ...files });
const render = (markdown: string, files = {}) =>
  String(renderMarkdown(markdown, { from: 'kb/here.md', context: v(files).context() }));

test.each([
  ...['the number of moles', 'i.e. n', 'PDF', 'mathematics', '2008', '2016-03-14', '2nd ed.', 'where n = 3', '50%'],
  ...[
    '_A_,_B_',
    '[a](b.md)',
    'if $x$ is even',
    'and/or',
    '摩尔数',
    'см',
    '[...]',
    '1914–1918',
    '5 kg',
    'see [[heaps]]',
  ],
])('\\(%s\\) is parentheses', (words) => {
  expect(render(raw`So \(${words}\) then`).replace(/<[^>]*>/g, '')).toMatch(/^So \(.+\) then$/);
  expect(ankiHtml(raw`So \(${words}\)`, String)).toMatch(/^So \(/);
  expect(plainAnswer(raw`So \(${words}\)`)).toBe(`So (${words})`);
});

test.each([
  ...[
    'x',
    '42',
    '3.14',
    'a, b',
    'f(x)',
    'O(n log n)',
    'PV = nRT',
    'mgh',
    'ABC',
    'a - b',
    'dy/dx',
    'n!',
    ' area ',
    '[0, 1]',
  ],
  ...[
    'speed = distance / time',
    'Var(X)',
    'a_i * b_j',
    'x_{total mass}',
    raw`\text{moles of gas}`,
    'sin x',
    'α',
    'F = m a',
  ],
])('\\(%s\\) is a formula', (tex) => {
  expect(render(raw`So \(${tex}\) then`)).toContain('class="katex"');
  expect(ankiHtml(raw`So \(${tex}\)`, String)).toBe(raw`So \(${tex}\)`);
  expect(plainAnswer(raw`So \(${tex}\)`)).toBe(`So $${tex.trim()}$`);
});

test.each([
  [raw`cell\(s\) in 53 \(6\): 1034`, 'cell(s) in 53 (6): 1034'],
  [raw`\[_citation needed_\] \[ \]`, '[<em>citation needed</em>] [ ]'],
  ['1. A book. <a id="^ref-1"></a>^ref-1', '<li id="block-ref-1">A book. <a></a></li>'],
  [raw`As in \(i\), $x$ holds`, 'As in (i), '],
  ['a<BR>b', 'a<br>b'],
  ['one <p> two', '<p dir="auto"> two</p>'],
  ['<RUBY>本<rt>ほん</RUBY>', '<ruby>本<rt>ほん</rt></ruby>'],
  ['<ul><li>a<li>b</ul>', '<li>a</li><li>b</li>'],
  ['What does the <p> tag do?', 'the &#x3C;p> tag'],
  ['<p>', '&#x3C;p>'],
  ['Props<P> and Box<B> are <b>types</b>', 'Props&#x3C;P> and Box&#x3C;B> are <b>types</b>'],
  ['2^[n], ^[abc]+ and `a^[in code]`', '2^[n], ^[abc]+ and <code>a^[in code]</code>'],
])('%j reads as its writer meant', (markdown, expected) => {
  expect(render(markdown)).toContain(expected);
});

test('an inline footnote goes below the text', () => {
  expect(render('A claim.^[See *this* [page](here.md).] More.')).toMatch(
    /A claim\.<sup>.*More\.[\s\S]*class="footnotes"[\s\S]*See <em>this<\/em> <a href="\/node\/here"/,
  );
});

test('a terminal shows no line tag or footnote mark, except in code', () => {
  expect(plainAnswer('a<BR>b <p> c^[a note] `<br> \\(d\\)`')).toBe('a\nb\nc (a note) `<br> \\(d\\)`');
});

test('capitals let nothing unsafe through', () => {
  const page = render(
    raw`x <P ONCLICK="f()" STYLE="top:0">a <IMG SRC=x ONERROR=f()> <A HREF="javascript:f()">b</A> <SCRIPT>f()</SCRIPT> $\def\a{\href{https://example.com}{c}}\a$`,
  );
  expect(page).not.toMatch(/onclick|onerror|top:0|javascript|<script|<a href/i);
});

test('chemistry is typeset', () => {
  expect(render(raw`$\ce{2H2 + O2 -> 2H2O}$ $\pu{8.3 J K-1}$`).match(/class="katex"/g)).toHaveLength(2);
});

test("a note's macros hold on its cards, and in no other note", () => {
  const macros = raw`$$\newcommand{\R}{\mathbf{Q}} \newcommand{\norm}[2][2]{\|#2\|_{#1}} \DeclareMathOperator*{\tr}{tr} \def\loop{\loop} \newcommand{\bad}{#3}$$`;
  const files = { 'kb/here.md': `${node('here')}\n## Notes\n${macros}\n` };
  const card = raw`$\tr \norm{x} \norm[p]{y} \in \R$`;
  expect(render(card, files)).toMatch(/mathbf">Q/);
  expect(render(macros, files)).not.toMatch(/katex|newcommand/);
  expect(render(raw`$\loop$`, files)).toContain('bad-math');
  expect(render(card)).toContain('bad-math');
});

function moon(fields: Record<string, unknown>) {
  const course = vault({
    'kb/moon.md': `${node('moon', fields)}\n## Notes\n#flashcards\n\nIt is ==a satellite== of ==Earth==.\n`,
  });
  course.write('lstack.yaml', `${course.read('lstack.yaml')}\nlayout:\n  cards: note\n`);
  return { course, web: site(course) };
}
const looksIn = (course: ReturnType<typeof vault>) =>
  course
    .evidence()
    .filter(({ type }) => type === 'looked')
    .map(({ node, keys }) => [node, keys]);

test.each([NEW, { status: 'learning' }])('a note of clozes reads whole while it is being learnt', async (fields) => {
  const { course, web } = moon(fields);
  expect(await web.text('/node/moon')).toContain('It is a satellite of Earth.');
  expect(looksIn(course)).toEqual([]);
});

test('in review its gaps are filled on request, which is a look', async () => {
  const { course, web } = moon({ status: 'reviewing' });
  const page = await web.text('/node/moon');
  expect(page).toContain('It is [...] of [...].');
  expect(page).not.toContain('satellite');
  expect(looksIn(course)).toEqual([]);
  expect(await (await web.post('/api/read-whole', { node: 'moon' })).text()).toContain('It is a satellite of Earth.');
  expect(looksIn(course)).toEqual([['moon', 2]]);
});

test('during a quiz its gaps stay', async () => {
  const { course, web } = moon({ status: 'learning' });
  await course.ok(['proctor', 'start', 'moon']);
  expect(await web.text('/node/moon')).not.toContain('satellite');
  expect(await (await web.post('/api/read-whole', { node: 'moon' })).text()).toContain('Finish the quiz first');
});

test('other names leave out the title, and many are folded', async () => {
  const web = site(
    v({ 'kb/a.md': node('a', { aliases: ['about A', 'b'] }), 'kb/c.md': node('c', { aliases: [...'defg'] }) }),
  );
  expect(await web.text('/node/a')).toContain('Also called b</p>');
  expect(await web.text('/node/c')).toContain('Also called d, and 3 more</summary>e, f, g');
});

test('a typed answer is compared with the parentheses and formulas that a reader sees', () => {
  expect(visible(raw`\(x^2\) \(the square\)`)).toMatchObject({ text: 'x^2 (the square)', math: ['x^2'] });
});
