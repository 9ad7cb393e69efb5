import fc from 'fast-check';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { appendToSection, writeCard } from '../../src/markdown/body/edit.ts';
import { entriesOf, termCards } from '../../src/markdown/body/entries.ts';
import { linksOf, rebaseLinks } from '../../src/markdown/body/links.ts';
import { sectionsOf, titleOf } from '../../src/markdown/body/sections.ts';
import { cardsOf, unpackCards } from '../../src/markdown/cards/cards.ts';
import { DEFAULT_CARD_SYNTAX, readCardSyntax } from '../../src/markdown/cards/syntax.ts';
import { Scanner } from '../../src/markdown/scan/scanner.ts';

const RUNS = { seed: 7, numRuns: 300 };
const body = (text) => ({ text, bodyStart: 0, layout: DEFAULT_LAYOUT });
const joined = (part, glue, maxLength) => fc.array(part, { maxLength, size: 'max' }).map((parts) => parts.join(glue));
const eol = fc.constantFrom('\n', '\r\n', '\r');
const syntax = fc.constantFrom(DEFAULT_CARD_SYNTAX, readCardSyntax('{"settings":{"multilineCardEndMarker":"+++"}}'));
const marks = fc.constantFrom(
  ...'a b 1 :: : ? ?? == ;; as ` ``` $ $$ %% <!-- --> [[ ]] [ ]( ) \\ ^ # - > +++ 堆'.split(' '),
  ...[' ', '    ', '\t', '\n', '\n', '\r\n', '\n?\n', '\n## Terms\n'],
);

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

test('the scanner agrees with remark on sections and fences', () => {
  const remark = unified().use(remarkParse).use(remarkGfm).use(remarkMath);
  const margin = fc.constantFrom('', '', '', '', ' ', '  ', '    ', '\t', '> ', '- ', '1. ', '> - ');
  const content = fc.constantFrom(
    '',
    'text',
    '## A',
    '## B ##',
    '### C',
    '##no',
    '```',
    '```js',
    '````',
    '~~~',
    '``` `a',
    '***',
  );
  const line = fc.tuple(margin, content).map(([left, right]) => (right === '' ? '' : left + right));
  const block = fc.constantFrom('\n$$\n## M\n\n$$', '\n<!--\n## N\n\n-->', '<!-- x -->');
  const lines = joined(fc.oneof({ arbitrary: line, weight: 8 }, block), '\n', 14);
  fc.assert(
    fc.property(lines, eol, (source, end) => {
      const text = source.replaceAll('\n', end);
      const tree = remark.parse(text);
      const headings = tree.children.filter((node) => node.type === 'heading' && node.depth === 2);
      expect(sectionsOf(body(text)).map(({ name, line }) => [name, line])).toEqual(
        headings.map((node) => [node.children[0].value, node.position.start.line]),
      );
      const fences = [];
      for (const scanner = new Scanner(text, { start: 0, end: text.length, line: 1 }); scanner.next(); ) {
        if (scanner.kind === 'fence') fences.push(scanner.content);
      }
      const code = descendants(tree).filter(({ type }) => type === 'code');
      const offsets = code.map(({ position }) => position.start.offset);
      expect(fences).toEqual(offsets.filter((at) => /[`~]/.test(text[at])));
    }),
    RUNS,
  );
});

test('a written card reads back the same between other cards', () => {
  let written = 0;
  fc.assert(
    fc.property(joined(marks, '', 4), joined(marks, '', 4), syntax, (front, back, rules) => {
      const card = writeCard({ front, back }, rules);
      if (card === null) return;
      written++;
      const { cards } = cardsOf(body(`## Cards\nx::y\n\n${card}\n\nz::w\n`), rules);
      const sides = [front, back].map((side) => side.replaceAll('\r\n', '\n').trim());
      expect(cards.map((one) => [one.front, one.back])).toEqual([['x', 'y'], sides, ['z', 'w']]);
    }),
    RUNS,
  );
  expect(written).toBeGreaterThan(50);
});

test('unpacking keeps every card and id, and leaves nothing packed', () => {
  const line = fc.constantFrom(
    'a::b',
    'c:::d ^x',
    '- e::f',
    '==g==',
    '==h== i',
    'j',
    '?',
    '',
    '<!--SR:!x-->',
    '```\nk\n```',
  );
  fc.assert(
    fc.property(joined(line, '\n', 12), eol, syntax, (lines, end, rules) => {
      const node = body(`## Cards\n${lines}\n`.replaceAll('\n', end));
      const after = cardsOf(body(unpackCards(node, rules)), rules);
      const withoutLines = ({ cards }) => cards.map((card) => ({ ...card, line: 0 }));
      expect(withoutLines(after)).toEqual(withoutLines(cardsOf(node, rules)));
      // Where end markers are missing, no blank line may keep the cards the same; then the text is left alone.
      if (rules.endMarker === '') expect(after.problems.map(({ rule }) => rule)).not.toContain('packed-cards');
    }),
    RUNS,
  );
});

test('no text makes a reader throw, and ids are unique', () => {
  fc.assert(
    fc.property(
      joined(fc.oneof(marks, marks, fc.string({ unit: 'binary', maxLength: 2 })), '', 40),
      syntax,
      (text, rules) => {
        const node = body(`## Cards\n${text}`);
        titleOf(text, 0);
        entriesOf(node, 'Cards');
        linksOf(node);
        rebaseLinks(text, 'kb/a/b.md', 'kb/c.md');
        unpackCards(node, rules);
        const ids = [...cardsOf(node, rules).cards, ...termCards(node)].map(({ id }) => id);
        expect(new Set(ids).size).toBe(ids.length);
      },
    ),
    RUNS,
  );
});

test('appending only inserts', () => {
  const line = fc.constantFrom('## Aha', '## Cards', '# T', '- a', 'b  ', '', ' ');
  fc.assert(
    fc.property(joined(line, '\r\n', 8), (text) => {
      const after = appendToSection(body(text), 'Aha', '- new', ['Aha', 'Cards']);
      let same = 0;
      while (same < text.length && text[same] === after[same]) same++;
      expect(after.endsWith(text.slice(same))).toBe(true);
      expect(entriesOf(body(after), 'Aha').at(-1).text).toBe('new');
    }),
    RUNS,
  );
});
