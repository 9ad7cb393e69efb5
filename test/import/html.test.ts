import fc from 'fast-check';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { htmlToMarkdown } from '../../src/import/html/html.ts';

const tex = String.raw;

test.each([
  ['a<div>b</div><div><br></div><p>c</p>d<br><br>e', 'a\nb\nc\nd\ne'],
  ['caf&eacute;&nbsp;&amp; 1 &lt; 2&nbsp;', 'café & 1 < 2'],
  ['<b>bold </b>and<i> slanted</i> <s>gone</s><b></b>', '**bold** and *slanted* ~~gone~~'],
  ['<b>a<br>b</b>', '**a**\n**b**'],
  ['<b>a</b><b>b</b> <i>c</i><i>d</i>', '**ab** *cd*'],
  ['<b>Note:</b>text, の<b>「本」</b>を', '**Note**:text, の「**本**」を'],
  ['<h2>Title</h2><span style="font-weight: bold">x</span>', '**Title**\n**x**'],
  ['<ul><li>a<ol><li>b</li><li>c</li></ol></li><li>d</li></ul>', '- a\n  1. b\n  2. c\n- d'],
  ['<table><tr><th>a<th>b<tr><td>1|2<td>3<br>4</table>end', '| a | b |\n| --- | --- |\n| 1\\|2 | 3<br>4 |\n\nend'],
  ['<code>a*b*c &lt;T&gt; $&amp; $y</code>', '`a*b*c <T> $& $y`'],
  ['<pre><code class="language-py">if a:<br>&nbsp; b\n\nc</code></pre>', '```py\nif a:\n  b\n\nc\n```'],
  ['H<sub>2</sub>O, x<sup>n</sup>', 'H₂O, x<sup>n</sup>'],
  ['<ruby>本<rp>(</rp><rt>ほん</rt><rp>)</rp></ruby>', '<ruby>本<rt>ほん</rt></ruby>'],
  [
    '<a href="https://example.org/a_(b)">site</a> <a href="javascript:x()">no</a>',
    '[site](https://example.org/a_%28b%29) no',
  ],
  ['<style>b{}</style><script>x()</script><!-- c -->text', 'text'],
  [tex`\(a_1*b_2 <c &amp; d\)`, '$a_1*b_2 <c & d$'],
  [tex`\[a \\[2pt]<br>b\]`, tex`$$a \\[2pt] b$$`],
  [tex`\(a\)\(b\)`, '$a$ $b$'],
  ['[$]x[/$] [$$]y[/$$] [latex]so $z$[/latex]', '$x$ $$y$$ so $z$'],
  ['<anki-mathjax>x</anki-mathjax> <anki-mathjax block="true">y</anki-mathjax>', '$x$ $$y$$'],
  [tex`<code>\(x\)</code>`, '`\\(x\\)`'],
  ['$5 or $6, *not* _this_', tex`\$5 or \$6, \*not\* \_this\_`],
  ['# of items<br>&lt;div&gt;', '\\# of items\n\\<div>'],
])('%s becomes Markdown', (html, markdown) => {
  expect(htmlToMarkdown(html).markdown).toBe(markdown);
});

test.each([
  '$5',
  '2 * 3 * 4',
  'A*',
  'snake_case_name',
  'a[0] and [b]',
  'C:\\dir',
  'C# & F#',
  'a < b',
  '~5 or ~6',
  'a ___ b',
])('%s needs no backslash', (text) => expect(htmlToMarkdown(text).markdown).toBe(text));

test('pictures and sounds are linked and named', () => {
  expect(htmlToMarkdown('<img src="a (1).png" alt="ant">[sound:b.mp3]')).toEqual({
    markdown: '![ant](media:a%20%281%29.png)[b.mp3](media:b.mp3)',
    media: ['a (1).png', 'b.mp3'],
  });
});

test('markup of any depth gives its text', () => {
  expect(htmlToMarkdown(`${'<div>'.repeat(20_000)}deep`).markdown).toBe('deep');
});

test('any text reads back from its Markdown as that text', () => {
  const parser = unified().use(remarkParse).use(remarkGfm).use(remarkMath);
  const text = fc.string({ unit: fc.constantFrom(...'ab *_`~$<>&;#[]()!\\'), maxLength: 14 });
  fc.assert(
    fc.property(text, (middle) => {
      const plain = `x ${middle} y`.replace(/ +/g, ' ');
      const html = plain.replace(/[&<\\[]/g, (mark) => `&#${mark.charCodeAt(0)};`);
      expect(parser.parse(htmlToMarkdown(html).markdown).children).toMatchObject([{ children: [{ value: plain }] }]);
    }),
    { numRuns: 500 },
  );
});
