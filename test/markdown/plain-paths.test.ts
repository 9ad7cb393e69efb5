import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainSections, scannedSections } from '../../src/markdown/body/sections.ts';
import { readFlat } from '../../src/markdown/frontmatter/flat.ts';
import { parseYaml } from '../../src/markdown/frontmatter/parse-yaml.ts';

const RUNS = { seed: 7, numRuns: 2000 };
const body = (text) => ({ text, bodyStart: 0 });
const joined = (part, glue, maxLength) =>
  fc.array(part, { minLength: 1, maxLength, size: 'max' }).map((parts) => parts.join(glue));
const mostly = (usual, odd, weight) => fc.oneof({ arbitrary: usual, weight }, odd);
const withLineEnds = (text) =>
  fc
    .tuple(text, fc.constantFrom('', '\n'), fc.constantFrom('\n', '\n', '\n', '\r\n', '\r\n', '\r'))
    .map(([lines, last, end]) => (lines + last).replaceAll('\n', end));

const word = fc.constantFrom('a', 'b', 'c d', 'é', 'e\u0301', '堆', '$x$', 'f `::`');
const mark = fc.constantFrom(
  ...':: : ::: ? = == ;; ` ``` ~~~ $ $$ %% <!-- --> <code> </code> [ ] \\ ^ # ## - * ** _ + > 1. {{c1::'.split(' '),
  ...[' ', '    ', '\t', '\xA0', '\u2028', ' ^id', '\n', '\n?\n', '#flashcards '],
);
const words = joined(mostly(word, mark, 6), '', 3);

test('sections are the same with and without the scanner', () => {
  const margin = fc.constantFrom('', '', '', '', '', '', ' ', '  ', '    ', '\t', '> ', '- ');
  const usual = fc.constantFrom('', 'Cards', '## A', '##\tB ', '## C #', '##', '# T', '### D', '##no', '---', '-');
  const line = fc.tuple(margin, mostly(usual, words, 3)).map((parts) => parts.join(''));
  let taken = 0;
  fc.assert(
    fc.property(withLineEnds(joined(line, '\n', 7)), (text) => {
      const plain = plainSections(body(text));
      if (plain === null) return;
      taken += 1;
      expect(plain).toEqual(scannedSections(body(text)));
    }),
    RUNS,
  );
  expect(taken).toBeGreaterThan(RUNS.numRuns / 10);
});

test('a header as we or Obsidian write it reads as it does in yaml', () => {
  const name = fc.constantFrom('a', 'b-c', 'null', 'True', '7', '007', '1e3', '2026-09-15', 'é', 'a b');
  const row = fc
    .tuple(fc.array(name, { maxLength: 3 }), fc.boolean())
    .map(([names, inLines]) => (inLines ? names.map((one) => `\n  - ${one}`).join('') : ` [${names.join(', ')}]`));
  const citation = joined(fc.constantFrom('a', ' ', ': ', ' #', ',', "'", '[[b]]', 'é', '\\n'), '', 3);
  const sources = fc
    .array(citation, { maxLength: 2 })
    .map((all) => all.map((one) => `\n  - "${one}"`).join('') || ' []');
  fc.assert(
    fc.property(
      row,
      row,
      sources,
      fc.constantFrom('', '', '  - more\n', 'tags: [a]\n', '\n  - more\n', 'sources: a\n'),
      (...parts) => {
        const source =
          'id: a\nkind: fact\nstatus: new\nconfidence:\nlast_studied: null\nlast_tested: null\nlast_result: 1/3\n' +
          `next_review: null\npasses_in_a_row: 0\nhint_count: 0\nprereqs:${parts[0]}\nsessions:${parts[1]}\n` +
          `sources:${parts[2]}\n${parts[3]}`;
        const flat = readFlat(source);
        if (parts[3] === '' && !source.includes('\\')) expect(flat).not.toBeNull();
        if (flat !== null) expect(flat).toEqual(parseYaml(source).properties);
      },
    ),
    { ...RUNS, numRuns: 600 },
  );
});
