import { expect, test } from 'vitest';
import { setProperties } from '../../src/markdown/frontmatter/edit.ts';

const [A, B, C] = ['2026-09-11', '2026-09-14', '2026-09-15'];
const file = (header, eol) => `---\n${header}\n---\n# Body\nstatus: new\n`.replaceAll('\n', eol);

test.each([
  ['keeps a comment', 'status: learning   # mine', { status: 'new' }, 'status: new   # mine'],
  ['keeps the key as spelt', 'Last Tested: null', { last_tested: C }, `Last Tested: ${C}`],
  ['keeps quotes', `a: 'x'\nconfidence: "2"`, { a: 'y', confidence: 3 }, `a: 'y'\nconfidence: "3"`],
  ['leaves what already means it', 'next_review: 15 Sep 2026', { next_review: C }, 'next_review: 15 Sep 2026'],
  ['fills empty values', 'a:\nb:   # why\nc: ~', { a: 1, b: 2, c: 3 }, 'a: 1\nb: 2   # why\nc: 3'],
  ['adds and removes keys', 'a: 1\nb:\n  - x\nc:', { b: undefined, c: undefined, d: null }, 'a: 1\nd: null'],
  [
    'quotes what YAML would misread',
    'a: 1',
    { a: '007', b: 'x: y', c: 'say "x": y' },
    `a: "007"\nb: "x: y"\nc: 'say "x": y'`,
  ],
  [
    'grows a flow list',
    `sessions: [ ${A},2026/9/14 ] # days`,
    { sessions: [A, B, C] },
    `sessions: [ ${A},2026/9/14,${C} ] # days`,
  ],
  ['grows an empty flow list', 'tags:\n  - x\nsessions: []', { sessions: [C] }, `tags:\n  - x\nsessions: [${C}]`],
  [
    'grows a block list',
    `sessions: # days\n- "${A}" # one\n-\nb: 1`,
    { sessions: [A, C] },
    `sessions: # days\n- "${A}" # one\n- "${C}"\n-\nb: 1`,
  ],
  ['inserts in order', `sessions:\n\t- ${B}`, { sessions: [A, B] }, `sessions:\n\t- ${A}\n\t- ${B}`],
  ['grows a row with commas', `sessions: ${A}, ${B}`, { sessions: [A, B, C] }, `sessions: ${A}, ${B}, ${C}`],
  ['makes a list of a single value', `sessions: ${A}`, { sessions: [A, C] }, `sessions: [${A}, ${C}]`],
  [
    "starts a list in the file's style",
    'sessions:\ntags:\n    - x',
    { sessions: [C] },
    `sessions:\n    - ${C}\ntags:\n    - x`,
  ],
  ['writes citations as a block', 'sources: [] # s', { sources: ['Book, ch 2'] }, 'sources: # s\n  - Book, ch 2'],
  [
    'keeps wikilinks',
    'prereqs:\n  - "[[b|B]]"\n  - "[[c]]"',
    { prereqs: ['b', 'd'] },
    'prereqs:\n  - "[[b|B]]"\n  - "[[d]]"',
  ],
  ['empties a block list', 'prereqs: # p\n  # first\n  - b\nx: 1', { prereqs: [] }, 'prereqs: [] # p\n  # first\nx: 1'],
  ['replaces a block scalar', 'a: |\n  one\n  two\nb: 1', { a: 'x' }, 'a: x\nb: 1'],
  ['leaves an alias its value', `last_tested: &d ${A}\nb: *d`, { last_tested: C }, `last_tested: &d ${C}\nb: "${A}"`],
  ['keeps JSON as JSON', '{"a": 1, "b": "x"}', { a: undefined, b: 'y', c: ['z'] }, '{"b": "y", "c": ["z"]}'],
])('an edit %s', (_, before, changes, after) => {
  for (const eol of ['\n', '\r\n', '\r']) expect(setProperties(file(before, eol), changes)).toBe(file(after, eol));
});

test('a note without frontmatter gets one in its own line ends', () => {
  expect(setProperties('Text\r\n', { id: 'a', tags: ['x'] })).toBe('---\r\nid: a\r\ntags: [x]\r\n---\r\nText\r\n');
  expect(setProperties('Text', { id: undefined })).toBe('Text');
});

test('empty frontmatter is filled', () => {
  expect(setProperties('---\n---\nText', { id: 'a' })).toBe('---\nid: a\n---\nText');
});

test('broken frontmatter is refused with its line', () => {
  expect(() => setProperties('---\na: 1\na: 2\n---\n', { a: 3 })).toThrow(/line 3/);
});
