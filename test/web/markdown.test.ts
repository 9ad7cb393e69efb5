import { expect, test } from 'vitest';
import { renderInline, renderMarkdown } from '../../src/web/markdown/render.ts';
import { node, vault } from '../vault.ts';

function render(markdown: string, files = {}) {
  const v = vault({ 'kb/here.md': node('here'), 'kb/trees/heaps.md': node('heaps'), 'assets/a b.png': 'x', ...files });
  return String(renderMarkdown(markdown, { from: 'kb/here.md', context: v.context() }));
}

test.each([
  ['[[Heaps]]', '<a href="/node/heaps">Heaps</a>'],
  ['[[heaps#Why it matters|the *why*]]', '<a href="/node/heaps#section-why-it-matters">the *why*</a>'],
  ['[[#Summary]]', '<a href="/node/here#section-summary">Summary</a>'],
  ['[a heap](trees/heaps.md)', '<a href="/node/heaps">a heap</a>'],
  ['| a |\n|-|\n| [[heaps\\|pile]] |', '<td><a href="/node/heaps">pile</a></td>'],
  ['[[glossary]]', '<a href="/glossary">'],
  ['[[nowhere]]', 'class="missing"'],
  ['[x](../.lstack/VERSION)', 'class="missing"'],
  ['![[a b.png|120x80]]', 'src="/file/assets/a%20b.png" alt="Picture" width="120" height="80"'],
  ['![plot|90](../assets/a%20b.png)', 'alt="plot" width="90"'],
  ['- item ^b1\n  - below', '<li id="block-b1">item'],
  ['see \\[1\\] and \\[sic\\]', 'see [1] and [sic]'],
  ['`\\(x\\)`', '<code>\\(x\\)</code>'],
  ['`[[heaps]] $x$`', '<code>[[heaps]] $x$</code>'],
  ['## Why it matters', '<h2 id="section-why-it-matters" dir="auto">'],
  ['A fact. ^f1', '<p id="block-f1" dir="auto">A fact.</p>'],
  ['> [!tip]- Try **this**\n> Body', '<summary class="callout-title">Try <strong>this</strong></summary>'],
  ['> [!warning]\n> Body', '<p class="callout-title">Warning</p>'],
  ['==a **b**== c', '<mark>a <strong>b</strong></mark> c'],
  ['a == b or b == c', 'a == b or b == c'],
  ['- [x] done', 'type="checkbox"'],
  ['It costs $5 and $10, or ~5 to ~10.', 'It costs $5 and $10, or ~5 to ~10.'],
  ['$\\frac{1$', '>$\\frac{1$</code>'],
  ['List<T> and Pair<A, B> and a<b and c>d', 'List&#x3C;T> and Pair&#x3C;A, B> and a&#x3C;b and c>d'],
  ['<script> tags\n\n**load**', '<strong>load</strong>'],
  ['H<sub>2</sub>O', 'H<sub>2</sub>O'],
  ['```py\ndef f(): pass\n```', '<span class="hljs-keyword">def</span>'],
  ['```nonsense\n<T> %%kept%%\n```', '&#x3C;T> %%kept%%'],
])('%j is rendered as Obsidian shows it', (markdown, expected) => {
  expect(render(markdown)).toContain(expected);
});

test.each(['$a_1 * b_2$', '| a |\n|-|\n| $|x|$ |', '> $$\n> a\n> $$', '$5 buys $x$'])('%j holds a formula', (text) => {
  const page = render(text);
  expect(page.match(/class="katex"/g)).toHaveLength(1);
  expect(page).not.toContain('&gt;');
});

test('comments are hidden, however many lines they take', () => {
  expect(render('a %%secret%% b\n\n%%\nsecret\n\nsecret\n%%\n<!-- secret -->\nc')).not.toContain('secret');
});

test('a footnote links to its text and back', () => {
  const page = render('A claim.[^1]\n\n[^1]: Its source.');
  const targets = [...page.matchAll(/href="#([^"]+)"/g)].map(([, id]) => id);
  expect(targets).toHaveLength(2);
  for (const id of targets) expect(page).toContain(`id="${id}"`);
});

test('HTML in a note keeps no script, style, class or id', () => {
  const page = render(
    '<div id="main" class="card" style="top:0" onclick="f()">a</div>\n\n[b](javascript:f()) <script>f()</script>',
  );
  expect(page).not.toMatch(/id=|card|style|onclick|javascript|<script/);
});

test('an image on the web becomes a link', () => {
  const page = render('![cat](https://example.com/c.png) <img src="//example.com/d.png">');
  expect(page).not.toContain('<img');
  expect(page).toContain('Image on the web: cat');
});

test('an embed shows a note, a heading or a block, and never its cards', () => {
  const files = { 'notes/week.md': '# Week\n## One\nfirst\n## Two\nsecond\n\nthird ^t\n' };
  expect(render('![[heaps]]')).toContain('What heaps is.');
  expect(render('![[heaps]] ![[heaps#Cards]]')).not.toContain('key-heaps');
  expect(render('![[week#One]]', files)).toMatch(/first(?![\s\S]*second)/);
  expect(render('![[week#^t]]', files)).toMatch(/^(?![\s\S]*second)[\s\S]*third/);
});

test('notes that embed each other are shown once', () => {
  const page = render('![[a]]', { 'kb/a.md': 'alpha ![[b]]', 'kb/b.md': 'beta ![[a]] ![[here]]' });
  expect(page.match(/alpha|beta|What here/g)).toEqual(['alpha', 'beta']);
});

test('a short text is rendered without a paragraph', () => {
  expect(String(renderInline('*a*', { from: 'kb/a.md', context: vault().context() }))).toBe(
    '<span class="prose" dir="auto"><em>a</em></span>',
  );
});

test.each([
  String.raw`Let \(a_1 * b_2\) be`,
  '\\[\n\\sum_i x_i\n= 1\n\\]',
  '\\begin{align*}\na &= b \\\\[2pt]\n- c &= d \\label{e}\n\\end{align*}',
  String.raw`\begin{eqnarray} a &=& b \end{eqnarray}`,
  String.raw`$\begin{align} a &= b \end{align}$`,
])('LaTeX as a course writes it is typeset: %j', (text) => {
  const shown = render(text);
  expect(shown.match(/class="katex"/g)).toHaveLength(1);
  expect(shown).not.toContain('bad-math');
});

test.each([
  ['![[gracias.mp3]]', 'audio'],
  ['[gracias.mp3](../assets/gracias.mp3)', 'audio'],
  ['![](../assets/gracias.mp4)', 'video'],
])('%s is a player that shows no name', (text, tag) => {
  const shown = render(text, { 'assets/gracias.mp3': 'x', 'assets/gracias.mp4': 'x' });
  expect(shown).toContain(`<${tag} src="/file/assets/gracias.`);
  expect(shown.replace(/src="[^"]*"/, '')).not.toContain('gracias');
});
