import { expect, test } from 'vitest';
import { generatedOn, isGenerated } from '../../src/core/model/file-names.ts';
import { DEFAULT_LAYOUT } from '../../src/core/model/layout.ts';
import { inDays, nodeAt, TODAY, unreadableAt } from '../core/sample-nodes.ts';
import { elements, shown, viewsOf } from './rendered.ts';

const tested = { status: 'learning', last_tested: inDays(-3), last_result: '1/4' };
const NODES = [
  nodeAt('cells', { ...tested, confidence: 2, next_review: TODAY }, { title: 'Cells' }),
  nodeAt('cells/wall', { ...tested, confidence: 3, next_review: inDays(-2), hint_count: 1 }, { title: 'Wall' }),
  nodeAt('cells/wall/pores', { status: 'learning', last_studied: inDays(-1) }, { title: 'Pores' }),
  nodeAt('cells/core', { prereqs: ['wall', 'ghost'] }, { title: 'Core', text: 'It holds the DNA.' }),
  nodeAt('cells/core/dna', {}, { title: 'DNA' }),
  nodeAt('tissue', { ...tested, next_review: inDays(4) }, { title: 'Tissue' }),
];
const linesOf = (text, pattern) => text.split('\n').filter((line) => pattern.test(line));
const noted = (place, text) => nodeAt(place, {}, { text });

test('all six views carry the marker and its day, even for an empty vault', () => {
  const views = viewsOf([]);
  expect(Object.keys(views).map((name) => `kb/${name}.md`)).toEqual(DEFAULT_LAYOUT.viewPaths);
  for (const text of Object.values(views)) expect([isGenerated(text), generatedOn(text)]).toEqual([true, TODAY]);
});

test('a marker counts only on the first line', () => {
  const { index } = viewsOf([]);
  expect(isGenerated(`\uFEFF${index}`)).toBe(true);
  expect([isGenerated(`# Mine\n${index}`), generatedOn(`# Mine\n${index}`)]).toEqual([false, null]);
});

test('the index has a row for each node, drawn as a tree', () => {
  expect(linesOf(viewsOf(NODES).index, /^\| .*\.md/)).toEqual([
    '| **[Cells](cells.md)** | concept | learning | 2 | 1/4 (2026-09-12) | 2026-09-15 | 0 |',
    '| ├ [Core](cells/core.md) | concept | new | – | – | – | 0 |',
    '| │ └ [DNA](cells/core/dna.md) | concept | new | – | – | – | 0 |',
    '| └ [Wall](cells/wall.md) | concept | learning | 3 ⚠ | 1/4 (2026-09-12) | 2026-09-13 | 1 |',
    '| &emsp; └ [Pores](cells/wall/pores.md) | concept | learning | – | – | – | 0 |',
    '| **[Tissue](tissue.md)** | concept | learning | – | 1/4 (2026-09-12) | 2026-09-19 | 0 |',
  ]);
});

test('today has a line for each node, the most urgent first', () => {
  expect(linesOf(viewsOf(NODES).today, /\.md\)/)).toEqual([
    '- 3 topic tests, 30 min: [Wall](cells/wall.md), [Cells](cells.md), [Pores](cells/wall/pores.md)',
    '- 1 new topic to learn, 15 min: [DNA](cells/core/dna.md)',
    '1. **Wall** — overdue 2d · ⚠ conf 3 vs last 1/4 · hints 1 · [open](cells/wall.md)',
    '2. **Cells** — due today · conf 2 · last 1/4 · [open](cells.md)',
    '- [Pores](cells/wall/pores.md) (learning since 2026-09-14)',
    '- [DNA](cells/core/dna.md)',
    '- [Core](cells/core.md) ← needs wall (learning), ghost (unknown)',
    '- 2026-09-19: [Tissue](tissue.md)',
  ]);
});

test.each(['index', 'today'])('%s names an unreadable node by its path, with the reason', (name) => {
  const text = viewsOf(NODES, [unreadableAt('cells/my_notes [old]', 'found <<<<<<< HEAD')])[name];
  expect(elements(text, 'listItem').map(shown)).toContain('kb/cells/my_notes [old].md — line 3: found <<<<<<< HEAD');
});

test.each(['index', 'today'])('a search of %s finds the path of an unreadable node', (name) => {
  expect(viewsOf([], [unreadableAt('cell_types/my_notes')])[name]).toContain('kb/cell_types/my_notes.md');
});

test('the glossary sorts terms of all nodes naturally, in any letter case', () => {
  const { glossary } = viewsOf([
    noted('a', '## Terms\n- G10 :: late\n- **enzyme** :: a *protein*\n'),
    noted('b', '## Terms\n- g2 :: early\n- `free` :: gives back\n'),
  ]);
  expect(linesOf(glossary, /^- /)).toEqual([
    '- **enzyme** :: a *protein* — [a](a.md)',
    '- **`free`** :: gives back — [b](b.md)',
    '- **g2** :: early — [b](b.md)',
    '- **G10** :: late — [a](a.md)',
  ]);
});

test.each([
  ['glossary', 'Terms'],
  ['analogies', 'Analogies'],
  ['heuristics', 'Heuristics'],
])('links and images in the %s lead where they did in the node', (name, section) => {
  const entry = 'x :: ![fig](img/a%20b.png), [up](../top.md#part), [web](https://example.org/a), `[no](link.md)`';
  const text = viewsOf([noted('deep/er/node', `## ${section}\n- ${entry}\n`)])[name];
  expect(elements(text, 'image').map(({ url }) => url)).toEqual(['deep/er/img/a%20b.png']);
  const urls = elements(text, 'link').map(({ url }) => url);
  expect(urls.sort()).toEqual(['deep/er/node.md', 'deep/top.md#part', 'https://example.org/a']);
  expect(text).toContain('`[no](link.md)`');
});

test('an entry keeps its lines, its code and its sublist inside one item', () => {
  const text = '## Heuristics\r\n- First\r\n  ```cpp\r\n  List<T> x;\r\n  ```\r\n  - inner\r\n- Second\r\n';
  const { heuristics } = viewsOf([noted('a', text)]);
  const [list] = elements(heuristics, 'list');
  expect(list.children.map(({ children }) => children.map(({ type }) => type))).toEqual([
    ['paragraph', 'code', 'list'],
    ['paragraph'],
  ]);
  expect(elements(heuristics, 'code').map(shown)).toEqual(['List<T> x;']);
});

test('a type in angle brackets stays visible in an entry, and real HTML stays HTML', () => {
  const { analogies } = viewsOf([
    noted('a', '## Analogies\n- List<T>, `Set<T>`, H<sub>2</sub>O, <https://example.org>\n'),
  ]);
  expect(elements(analogies, 'listItem').map(shown)).toEqual(['List<T>, Set<T>, H2O, https://example.org']);
});
