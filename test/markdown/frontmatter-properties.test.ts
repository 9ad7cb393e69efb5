import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { setProperties } from '../../src/markdown/frontmatter/edit.ts';
import { plainFences, splitByGrayMatter } from '../../src/markdown/frontmatter/fences.ts';
import { readFlat } from '../../src/markdown/frontmatter/flat.ts';
import { parseYaml } from '../../src/markdown/frontmatter/parse-yaml.ts';
import { readNode } from '../../src/markdown/read-node.ts';
import { readSettings } from '../../src/markdown/settings/read.ts';

const RUNS = { seed: 7, numRuns: 300 };
const joined = (parts, maxLength) => fc.array(parts, { maxLength }).map((list) => list.join(''));

const word = fc.constantFrom(...'a é 字 null True ~ 0 7 007 1.5 1.50 1e3 0x1F 1/3 2026-09-15 no'.split(' '));
const mark = fc.constantFrom(...' \t\xA0:#-,[]{}"\'\\&*!|>%@?.', ': ', ' #', ', ', '[[', ']]');
const raw = joined(fc.oneof({ arbitrary: word, weight: 3 }, mark), 3);
const scalar = fc.oneof(
  word,
  raw,
  raw.map((text) => `"${text}"`),
  raw.map((text) => `'${text}'`),
);
const value = fc.oneof(
  scalar,
  fc.array(scalar, { maxLength: 3 }).map((items) => `[${items.join(', ')}]`),
);
const key = fc.constantFrom('id', 'status', 'sessions', 'prereqs', 'date created', 'null', 'toString', 'title');
const entry = fc.oneof(
  fc.tuple(key, value).map(([name, text]) => `${name}: ${text}\n`),
  fc
    .tuple(key, fc.array(fc.tuple(fc.constantFrom('  ', '  ', '  ', ''), scalar), { maxLength: 3 }))
    .map(([name, rows]) => `${name}:\n${rows.map(([indent, text]) => `${indent}- ${text}\n`).join('')}`),
  fc.constantFrom('\n', '# note\n', '  # note\n', '  more\n'),
);
const eol = fc.constantFrom('\n', '\r\n');
const usualOpening = fc
  .tuple(fc.oneof(word, fc.constant('')), word)
  .map(
    ([first, last]) =>
      `id: ${first}\nkind: fact\nstatus: new\nconfidence:\nlast_studied: null\nlast_tested: 2026-09-14\n` +
      `last_result: 1/3\nnext_review: 2026-09-15\npasses_in_a_row: 12\nhint_count: ${last}\n`,
  );
const header = fc
  .tuple(fc.option(usualOpening, { freq: 2, nil: '' }), joined(entry, 3), eol)
  .map(([opening, text, end]) => (opening + text).replaceAll('\n', end));

test('whatever the flat reader accepts, yaml reads the same', () => {
  let accepted = 0;
  fc.assert(
    fc.property(header, (source) => {
      const flat = readFlat(source);
      if (flat === null) return;
      accepted += 1;
      expect(parseYaml(source).properties).toEqual(flat);
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 5 },
  );
  expect(accepted).toBeGreaterThan(RUNS.numRuns);
});

test('wherever the fast path finds the fences, gray-matter finds the same', () => {
  const piece = fc.constantFrom('---\n', '---\r\n', '---', '...', '\n', '\r', ' ', 'a: 1\n', '# note\n');
  let accepted = 0;
  fc.assert(
    fc.property(joined(piece, 8), (rest) => {
      const plain = plainFences(`---\n${rest}`);
      if (plain === null) return;
      accepted += 1;
      expect(splitByGrayMatter(`---\n${rest}`)).toEqual(plain);
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 5 },
  );
  expect(accepted).toBeGreaterThan(RUNS.numRuns / 3);
});

test('the flat reader takes the headers that we and Obsidian write', () => {
  const ours = 'id: a\nconfidence: null\nlast_result: 1/3\nprereqs: [b, c]\nsources:\n  - "x.md ch 2"\n';
  const obsidian = 'last_tested:\r\nprereqs:\r\n  - "[[b]]"\r\ndate created: 2026-09-15T21:30\r\ndone: false\r\n';
  for (const source of [ours, obsidian]) expect(readFlat(source)).toEqual(parse(source));
});

const item = fc.oneof(raw, fc.string({ unit: 'binary', maxLength: 5 }), fc.nat(), word).filter((text) => text !== '');
const newValue = fc.oneof(item, fc.boolean(), fc.constant(null), fc.array(item, { maxLength: 3 }));
const oldValue = fc.constantFrom(
  '',
  ' x',
  ' "x"',
  " 'x'",
  ' []',
  ' [a, "é"]',
  '\n  - a\n  - 7',
  '\n- a',
  ' >\n  x',
  '\n  k: v',
);
const asText = (any) => (Array.isArray(any) ? any.map(asText) : typeof any === 'number' ? String(any) : any);

test('an edit reads back as its value and leaves every other byte alone', () => {
  fc.assert(
    fc.property(oldValue, newValue, eol, (old, wanted, end) => {
      const [before, after] = ['---\n# top\na:   007\nmine:', '\n\n# below\nz: [ 1,2 ]\n'].map((text) =>
        text.replaceAll('\n', end),
      );
      const rest = `${after}---  ${end}Body\n`;
      const edited = setProperties(before + old.replaceAll('\n', end) + rest, { mine: wanted });
      expect([edited.slice(0, before.length), edited.slice(-rest.length)]).toEqual([before, rest]);
      const source = edited.slice(0, edited.lastIndexOf('---  '));
      expect(asText(parse(source).mine)).toEqual(asText(wanted));
    }),
    RUNS,
  );
});

test('every readable node can take a result', () => {
  fc.assert(
    fc.property(header, (source) => {
      const node = readNode('kb/a.md', `---\n${source}---\n`, DEFAULT_LAYOUT);
      fc.pre('fields' in node);
      const changes = {
        status: 'reviewing',
        sessions: [...node.fields.sessions, '2026-10-01'],
        prereqs: [...node.fields.prereqs, 'b'],
      };
      expect(readNode('kb/a.md', setProperties(node.text, changes), DEFAULT_LAYOUT).fields).toEqual({
        ...node.fields,
        ...changes,
      });
    }),
    RUNS,
  );
});

test('no input makes a reader throw, and every problem has a line', () => {
  const noise = joined(
    fc.oneof(entry, mark, word, fc.constantFrom('\n', '\r', '---\n', 'schedule:\n ', '\0', '&a ', '*a')),
    12,
  );
  fc.assert(
    fc.property(noise, (text) => {
      const problems = [
        readNode('kb/a.md', text, DEFAULT_LAYOUT),
        readNode('kb/a.md', `---\n${text}\n---\n`, DEFAULT_LAYOUT),
        readSettings(text),
      ];
      expect(problems.flatMap((read) => read.problems).filter(({ line }) => !(line >= 1))).toEqual([]);
    }),
    RUNS,
  );
});
