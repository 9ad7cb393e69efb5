import { describe, expect, test } from 'vitest';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { MISSING_FIELDS } from '../../src/core/model/node.ts';
import { fieldLine } from '../../src/markdown/frontmatter/field-line.ts';
import { isReadable, MAX_NODE_BYTES, readNode } from '../../src/markdown/read-node.ts';

const read = (header, body = '# Title\n') => readNode('kb/a.md', `---\n${header}\n---\n${body}`, DEFAULT_LAYOUT);
const briefly = (node) => node.problems.map(({ level, rule, line }) => `${level} ${rule} ${line}`);

describe('ordinary forms', () => {
  test.each([
    ['Status: Learning', { status: 'learning' }],
    ['status:\n  - reviewing', { status: 'reviewing' }],
    ['status:\xA0learning # mine', { status: 'learning' }],
    ['"kind": \'FACT\'', { kind: 'fact' }],
    ['confidence: "2"\nhint_count: 03\nPasses in a row: 2.0', { confidence: 2, hint_count: 3, passes_in_a_row: 2 }],
    ['confidence: ""\nlast_tested: ~\nlast_result: none\nhint_count:\nprereqs:', {}],
    ['lastResult: 2 of 3', { last_result: '2/3' }],
    ['last_result: Gave up', { last_result: 'gave-up' }],
    ['prereqs: b, c d', { prereqs: ['b', 'c d'] }],
    ['prereqs: [[b]]', { prereqs: ['b'] }],
    ['prereqs: [[b, c]], [[kb/d#Terms|D]]', { prereqs: ['b, c', 'd'] }],
    ['prereqs: [[[b]], [[c]]]', { prereqs: ['b', 'c'] }],
    ['prereqs:\n- - - b\n-\n- "[C](../c%20d.md)"', { prereqs: ['b', 'c d'] }],
    ['prereqs:\n\t- b\n\t- [[c]]', { prereqs: ['b', 'c'] }],
    ['prereqs: [007, 1.10, 2, C#, cafe\u0301]', { prereqs: ['007', '1.10', '2', 'C#', 'café'] }],
    ['sessions: Sep 11, 2026, Sep 14, 2026', { sessions: ['2026-09-11', '2026-09-14'] }],
    ['sessions: 2026-09-11 2026-09-14', { sessions: ['2026-09-11', '2026-09-14'] }],
    ['sources: Book, chapter 2', { sources: ['Book, chapter 2'] }],
    ['sources:\n  - Book: chapter 2\n  - [[notes]] p 4', { sources: ['Book: chapter 2', '[[notes]] p 4'] }],
    ['{"status": "mastered"}', { status: 'mastered' }],
    ['source: https://example.org/a\ncreated: {{date}}\nconstructor: x', {}],
    ['# only a comment', {}],
  ])('%j reads as its normal form', (header, fields) => {
    expect(read(header)).toMatchObject({ fields: { ...MISSING_FIELDS, ...fields }, problems: [] });
  });

  test.each([
    '2026-09-15T21:30:00',
    '2026-09-15T23:30:00.000Z',
    '2026-09-15 21:30:00 +02:00',
    '2026/9/15',
    '2026.09.15',
    '20260915',
    '15.9.2026',
    '9/15/2026 9:05 PM',
    '15-Sep-2026',
    'Tuesday, September 15th 2026, 9:30:00 pm',
    '15th of Sept. 2026',
    '15 de septiembre de 2026',
    '2026年9月15日',
    '[[2026-09-15]]',
  ])('%s is 15 September', (date) => {
    expect(read(`next_review: ${date}`).fields.next_review).toBe('2026-09-15');
  });

  test.each([
    '---\r\nstatus: learning\r\n---\r\n',
    '---\rstatus: learning\r---\r',
    '--- \nstatus: learning\n---\t\n',
    '\n---\nstatus: learning\n---\n',
    '---\nstatus: learning\n...\n',
  ])('the body begins after the fences of %j', (header) => {
    const node = readNode('kb/a.md', `${header}# Title`, DEFAULT_LAYOUT);
    expect(node).toMatchObject({ bodyStart: header.length, title: 'Title', fields: { status: 'learning' } });
  });

  test.each(['', 'My first thoughts.\n', '---\n\nProse after a rule.\n'])('%j is a new node with a warning', (text) => {
    const node = readNode('kb/x/Cafe\u0301 Notes.md', text, DEFAULT_LAYOUT);
    expect(node).toMatchObject({ id: 'Café Notes', title: 'Café Notes', fields: MISSING_FIELDS, bodyStart: 0 });
    expect(briefly(node)).toEqual(['WARN no-frontmatter 1']);
  });

  test('aliases and order are read, and ignored where they are of another tool', () => {
    expect(read('aliases: One, Two\norder: "1.50"')).toMatchObject({ aliases: ['One', 'Two'], order: 1.5 });
    expect(read('order: Primates')).toMatchObject({ order: null, problems: [] });
  });

  test('conflict markers in a code block are a note about merges', () => {
    expect(read('id: a', '```\n<<<<<<< HEAD\n=======\n>>>>>>> x\n```\n').problems).toEqual([]);
  });
});

describe('wrong forms', () => {
  const bomb = ['a: &a [x, x]', ...[...'bcdefgh'].map((k, i) => `${k}: &${k} [${`*${'abcdefg'[i]},`.repeat(9)}]`)];

  test.each([
    ['id: a\nstatus: lerning', 'field 3', 'did you mean learning'],
    ['next_review: 2026-02-30', 'field 2', 'a real date'],
    ['next_review: 03/04/2026', 'field 2', '2026-03-04 or 2026-04-03'],
    ['next_review: 15/09/26', 'field 2', 'YYYY-MM-DD'],
    ['confidence: 7', 'field 2', '1, 2, 3 or 4'],
    ['hint_count: -1', 'field 2', 'whole number'],
    ['last_result: 4/3', 'field 2', 'a score'],
    ['sessions: [2026-09-11, soon]', 'field 2', '"soon"'],
    ['status: new\nStatus: mastered', 'field 3', 'second time'],
    ['status: new\nid: a\nstatus: mastered', 'frontmatter 4', 'twice'],
    ['prereqs: [b\nsessions: []', 'frontmatter 2', 'never closed'],
    ['id: a\ntitle: Sets: intro', 'frontmatter 3', 'quotes'],
    ['id: a\nstatus:new\nkind: fact', 'frontmatter 3', 'space after the colon'],
    ['just prose', 'frontmatter 2', 'name: value'],
    ['id: a\n----', 'frontmatter 3', 'exactly ---'],
    ['<<<<<<< HEAD\nid: a\n=======\n>>>>>>> x', 'merge-conflict 2', '<<<<<<<'],
    [`x: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'limit 2', '100 deep'],
    [`x:\n${'- '.repeat(101)}y`, 'limit 3', '100 deep'],
    [bomb.join('\n'), 'limit 2', 'aliases'],
    ['x: &x [*x]', 'limit 2', 'aliases'],
    ['\n'.repeat(20_000), 'limit 1', '10,000 lines'],
  ])('form %# makes the node unreadable, with its line', (header, where, words) => {
    const node = read(header);
    expect(isReadable(node)).toBe(false);
    expect(briefly(node)).toEqual([`ERROR ${where}`]);
    expect(node.problems[0].message).toContain(words);
  });

  test('nesting of exactly 100 is read', () => {
    expect(read(`x: ${'['.repeat(100)}${']'.repeat(100)}`).problems).toEqual([]);
  });

  test.each([
    ['unclosed frontmatter', '---\nid: a\n# Title\n', 'frontmatter 1'],
    ['a header of a million blank lines', `---\n${'\n'.repeat(1e6)}id: a\n---\n`, 'limit 1'],
    ['a file of zero bytes', '\0\0\0\0', 'encoding 1'],
    ['a file over the limit in bytes', '字'.repeat(MAX_NODE_BYTES / 2), 'limit 1'],
  ])('%s is an error', (_, text, where) => {
    expect(briefly(readNode('kb/a.md', text, DEFAULT_LAYOUT))).toEqual([`ERROR ${where}`]);
  });

  test('JavaScript frontmatter is refused and never run', () => {
    const node = readNode('kb/a.md', '---js\n{ id: (globalThis.ranFrontmatter = true) }\n---\n', DEFAULT_LAYOUT);
    expect(briefly(node)).toEqual(['ERROR frontmatter 1']);
    expect(globalThis.ranFrontmatter).toBeUndefined();
  });

  test('an id left behind and a misspelt field are named, and the node stays readable', () => {
    const node = read('id: old\nstauts: new');
    expect(isReadable(node)).toBe(true);
    expect(briefly(node).sort()).toEqual(['ERROR id-mismatch 2', 'WARN misspelt-field 3']);
  });
});

test('the line of a field is its own, not that of a nested key or of the body', () => {
  const text = '---\nextra:\n  status: x\n"Status": new\n---\nkind: fact\n';
  expect([fieldLine(text, 'status'), fieldLine(text, 'kind')]).toEqual([4, 1]);
});
