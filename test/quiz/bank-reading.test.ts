import fs from 'node:fs';
import { expect, test } from 'vitest';
import { QUESTION_TYPES } from '../../src/core/model/question-kinds.ts';
import { BANK, idsOf, item, reported, withBank } from './bank-items.ts';

const yaml = (id: string, question = 'Why?') =>
  `- id: ${id}\n  node: [[a]]\n  type: subjective\n  question: ${question}\n  answer: So\n`;
const saying = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

test('all seven types are read, and list counts them', async () => {
  const v = withBank(QUESTION_TYPES.map((type, id) => item(id, { type, options: ['true', 'no'] })));
  expect((await v.json(['show', 'a'])).bank.map(({ type }: { type: string }) => type)).toEqual(QUESTION_TYPES);
  expect((await v.json(['list'])).nodes).toMatchObject([{ cards: 0, bank: 7 }]);
  expect((await v.json(['show', 'a', '--no-cards'])).bank).toBeUndefined();
  expect(await reported(v, 'no-cards')).toEqual([]);
});

test.each(['utf8', 'utf16le'] as const)('a BOM, CRLF and capitals read the same in %s', async (charset) => {
  const v = withBank([], { 'problems/bank/Week 1/B.YML': '' });
  const text =
    '\uFEFF- ID: 007\r\n  Node: A\r\n  Type: True-False\r\n  QUESTION: So?\r\n  Answer: YES\r\n  Source: Teacher\r\n';
  fs.writeFileSync(`${v.root}/problems/bank/Week 1/B.YML`, Buffer.from(text, charset));
  expect((await v.json(['show', 'a'])).bank).toMatchObject([
    { id: 'problems/bank/Week 1/B.YML#007', answer: 'true', provenance: '🟢 From your materials' },
  ]);
});

test('a bank pasted with its fence, comment lines, tabs or full-width words reads the same', async () => {
  const v = withBank([], {
    [BANK]: `\`\`\`json\n// Week 1\n${JSON.stringify([item('x', { type: 'ｔｒｕｅ＿ｆａｌｓｅ.' })])}\n\`\`\`\n`,
    'problems/bank/more.yaml': yaml('y').replaceAll('  ', '\t'),
  });
  expect([await idsOf(v), await reported(v)]).toEqual([['x', 'y'], []]);
});

test('YAML keeps the spelling of an answer, and merges shared fields', async () => {
  const text =
    '- &q {id: 1, node: a, type: code_prediction, question: q, answer: True}\n- {<<: *q, id: 2, answer: 1.0}\n';
  const v = withBank([], { 'problems/bank/b.yaml': text });
  expect((await v.json(['show', 'a'])).bank).toMatchObject([{ answer: 'True' }, { answer: '1.0' }]);
});

test('an item belongs to its node, else to the node whose chapter matches its chapter or phase', async () => {
  const v = withBank(
    [
      item('own', { chapter: 2 }),
      item('title', { node: 'binary TREES' }),
      item('link', { node: '[[b#Summary|trees]]' }),
      item('chapter', { node: undefined, chapter: 'ch02_trees' }),
      item('phase', { node: undefined, chapter: 9, phase: 2 }),
      item('none', { node: undefined, chapter: 20 }),
    ],
    { 'kb/b.md': '---\nChapter: 2\n---\n# Binary trees\n' },
  );
  expect([await idsOf(v), await idsOf(v, 'b')]).toEqual([['own'], ['title', 'link', 'chapter', 'phase']]);
  expect(await reported(v)).toEqual([]);
});

test('each bad item is named with its line, and hides no other', async () => {
  const v = withBank([item(1, { type: 'essay' }), item(2), item('2'), item(3, { node: 'b' }), null, item(4)]);
  expect(await reported(v)).toEqual(
    saying(/^5: item "1": type/, /^17: item "2": duplicate id, also on line 10/, /^25: item "3": node/, /^30: item 5/),
  );
  expect(await idsOf(v)).toEqual(['2', '4']);
  expect((await v.json(['proctor', 'start', 'a', '--no-fresh'])).warnings).toEqual(saying(/items\.json:5/));
});

test.each([
  ['a lost quote', (line: string) => line.replace('so?"', 'so?')],
  ['a lost brace', (line: string) => line.replace('}', '')],
  ['a bare word', (line: string) => line.replace(':true', ':True')],
  ['a lone backslash', (line: string) => line.replace('Is', '\\log')],
])('%s in JSON costs only its own item', async (_, damage) => {
  const [x, y, z] = ['x', 'y', 'z'].map((id) => JSON.stringify(item(id)));
  const v = withBank([], { [BANK]: `[\n${x},\n${damage(y ?? '')},\n${z}\n]` });
  expect(await reported(v)).toEqual(saying(/^3: item "y": invalid JSON/));
  expect(await idsOf(v)).toEqual(['x', 'z']);
});

test.each(['"Why?', 'Why: not?', '[a, b'])('the YAML value %s costs only its own item', async (question) => {
  const v = withBank([], { 'problems/bank/b.yaml': `# Week 1\n${yaml('x')}${yaml('y', question)}${yaml('z')}` });
  expect(await reported(v)).toEqual(saying(/^10: item "y"/));
  expect(await idsOf(v)).toEqual(['x', 'z']);
});

test('a file that is no list is reported, and an empty one is not', async () => {
  const v = withBank([], { [BANK]: '{"id": 1}', 'problems/bank/b.yaml': 'id: 1', 'problems/bank/c.yaml': '# Soon\n' });
  expect(await reported(v)).toEqual(saying(/^1: this is not a list/, /^1: this is not a list/));
});

test('a key that is much the longest is reported in a bank too', async () => {
  const options = ['Luck', 'Each parent is at most its children', 'Sorting'];
  const v = withBank(['A', 'B'].map((answer) => item(answer, { type: 'choice', options, answer })));
  expect(await reported(v, 'long-key')).toEqual(saying(/item "B"/));
});

test('trailing commas in JSON are read past, and one inside a text is kept', async () => {
  const one =
    '{"id": "x", "node": "a", "type": "choice", "question": "[1,] or \\",}?", "options": ["p", "q",], "answer": "p",\n}';
  const v = withBank([], { [BANK]: `[${one},\n]` });
  expect((await v.json(['show', 'a'])).bank).toMatchObject([
    { question: '[1,] or ",}?', answer: expect.stringContaining('p') },
  ]);
  expect(await reported(v, 'bank-item')).toEqual([]);
});
