import { describe, expect, test } from 'vitest';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { appendToSection, writeCard } from '../../src/markdown/body/edit.ts';
import { entriesOf, termCards, termsOf } from '../../src/markdown/body/entries.ts';
import { linksOf, rebaseLinks } from '../../src/markdown/body/links.ts';
import { proseOf } from '../../src/markdown/body/prose.ts';
import { sectionsOf, sectionText, titleOf } from '../../src/markdown/body/sections.ts';
import { DEFAULT_CARD_SYNTAX } from '../../src/markdown/cards/syntax.ts';

const body = (text) => ({ text, bodyStart: 0, layout: DEFAULT_LAYOUT });

test.each([
  ['\n# Heaps\r\n', 'Heaps'],
  ['```sh\n# comment\n```\n# C# <!-- x --> ##', 'C#'],
  ['#tag\n> # quoted\n## Summary', null],
])('the title of %j is %j', (text, title) => expect(titleOf(text, 0)).toBe(title));

describe('sections', () => {
  const text = '---\na: 1\n---\n# T\n## SUMMARY:\nx\n### Deeper\ny\n\nTerms\n---\na::b\n---\n## Cards\nc::d\n# End';
  const node = { text, bodyStart: text.indexOf('# T'), layout: DEFAULT_LAYOUT };

  test('are found with their lines, and a rule under a card is no heading', () => {
    expect(sectionsOf(node).map(({ name, line }) => `${name}@${line}`)).toEqual(['SUMMARY:@5', 'Terms@10', 'Cards@14']);
  });

  test('are matched loosely and hold their deeper headings', () => {
    expect([sectionText(node, 'Summary'), sectionText(node, 'Aha')]).toEqual(['x\n### Deeper\ny', '']);
  });

  test('that hold answers are left out of the prose', () => {
    expect(proseOf(node, DEFAULT_CARD_SYNTAX)).toBe('# T\n## SUMMARY:\nx\n### Deeper\ny\n\n# End');
  });
});

test('an entry is an item with all that is nested in it, or a paragraph', () => {
  const node = body('## Aha\r\n<!-- hint -->\r\n- a\r\n  - b\r\n\r\n  c\r\n-\r\n1. d ^id\r\n\r\ne\r\nf\r\n');
  expect(entriesOf(node, 'aha')).toEqual([
    { text: 'a\n- b\n\nc', line: 3 },
    { text: 'd', line: 8 },
    { text: 'e\nf', line: 10 },
  ]);
});

test('terms are read from any list, outside code', () => {
  const node = body('## Terms\n* **heap** :: a tree\n  kept in order\n- note\nstd::map :: sorted\n- `a::b`\n- x ::\n');
  expect(termsOf(node)).toEqual([
    { term: 'heap', definition: 'a tree kept in order', line: 2 },
    { term: 'std::map', definition: 'sorted', line: 5 },
  ]);
  expect(termCards(node)[0].id).toBe(termCards(body('## Terms\n- heap :: reworded'))[0].id);
});

describe('links', () => {
  test('are decoded, and lose their heading and alias', () => {
    const text = '[[a b#h|c]] ![[d.png\\|9]]\n[![e](f%20(1).png "t")](<g h.md#i>)\n[j]: k.pdf\n<img src="l.png">';
    expect(linksOf(body(text)).map(({ target, embed, line }) => [target, embed, line])).toEqual([
      ['a b', false, 1],
      ['d.png', true, 1],
      ['f (1).png', true, 2],
      ['g h.md', false, 2],
      ['k.pdf', false, 3],
      ['l.png', true, 4],
    ]);
  });

  test('are not code, math, comments, sites or headings of the same note', () => {
    const text = '`[[a]]` $[b](c)$ %%[[d]]%% [e](https://example.com) [[#f]] \\[g](h)\n```\n[[i]]\n```\n[^1]: a.b';
    expect(linksOf(body(text))).toEqual([]);
  });

  test('lead to the same place from another file', () => {
    const text = '![a](i.png) [b](../x.md#h) [c](#h) [[y]] [[../z|z]] [[#h]] `[d](e)` [f](mailto:g)';
    expect(rebaseLinks(text, 'kb/my trees/heap.md', 'kb/analogies.md')).toBe(
      '![a](my%20trees/i.png) [b](x.md#h) [c](my%20trees/heap.md#h) [[y]] [[./z|z]] [[./my trees/heap#h]] `[d](e)` [f](mailto:g)',
    );
  });
});

describe('appending', () => {
  const order = ['Summary', 'Aha', 'Cards'];

  test.each([
    ['joins a list', '## Aha\n- a\n\n## Cards\n', 'aha', '- b', '## Aha\n- a\n- b\n\n## Cards\n'],
    ['fills an empty section', '## Aha\n## Cards\n', 'Aha', '- b', '## Aha\n- b\n\n## Cards\n'],
    ['parts cards', '## Cards\r\na::b', 'Cards', 'Q\n?\nA', '## Cards\r\na::b\r\n\r\nQ\r\n?\r\nA\r\n'],
    ['makes a section in its place', '# T\n\n## Cards\n', 'aha', '- b', '# T\n\n## Aha\n- b\n\n## Cards\n'],
    ['makes an unknown section last', '## Cards\n', 'Links', 'x', '## Cards\n\n## Links\nx\n'],
  ])('%s', (_, text, name, added, expected) => expect(appendToSection(body(text), name, added, order)).toBe(expected));

  test('into an unclosed fence is refused', () => {
    expect(() => appendToSection(body('# T\n```\n'), 'Cards', 'a::b', order)).toThrow(/line 2/);
  });
});

test.each([
  ['Q', 'A', 'Q::A'],
  ['Q:', 'A', 'Q: :: A'],
  ['Q', 'a\r\nb', 'Q\n?\na\nb'],
  ['Q', 'a\n\nb', null],
  ['Q', 'a\n```', null],
  ['Q', '', null],
])('the card %j, %j is written as %j', (front, back, expected) => {
  expect(writeCard({ front, back }, DEFAULT_CARD_SYNTAX)).toBe(expected);
});
