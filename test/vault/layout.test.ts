import { expect, test } from 'vitest';
import { isHeading } from '../../src/core/model/heading.ts';
import { isDeck } from '../../src/core/model/node.ts';
import { PLUGIN_SETTINGS } from '../../src/markdown/cards/syntax.ts';
import { openVault } from '../../src/vault/read/open.ts';
import { node, vault } from '../vault.ts';
import { adopted, DECK } from './layouts.ts';

const treeOf = (v) => openVault(v.context()).tree;
const notesOf = (v) =>
  treeOf(v)
    .nodes.filter(({ isFolder }) => !isFolder)
    .map(({ id }) => id);

test.each([
  '#flashcards',
  'Words #Flashcards/bio/cells, and more',
  '> - #flashcards',
  '## Cards #flashcards',
  '---\ntags: [a, flashcards]\n---\n',
  '---\nTags:\n  - "#flashcards/bio"\n---\n',
  '---\r\ntag: a, flashcards\r\n---\r\n',
  'Q::A\n<!--SR:!2026-10-20,40,250-->',
])('%j makes a topic', (text) => {
  expect(notesOf(adopted({ 'A.md': text }))).toEqual(['A']);
});

test.each([
  'I like flashcards.',
  '#flashcards2 #flashcards-old #my/flashcards',
  'Write `#flashcards` or `<!--SR:` there',
  '```\n#flashcards\n<!--SR:!2026-10-20,40,250-->\n```',
  '[[Other#flashcards]] and https://example.org/#flashcards',
  '---\ntitle: flashcards\nstatus: [\n---\n',
  '---\ntags: [flashcards]\nexcalidraw-plugin: parsed\n---\n',
])('%j makes none, and is no fault', (text) => {
  const { nodes, unreadable } = treeOf(adopted({ 'A.md': text }));
  expect([nodes, unreadable]).toEqual([[], []]);
});

test('a topic with a broken header is named', () => {
  const { unreadable } = treeOf(adopted({ 'Bio/A.md': '---\ntags: [flashcards]\nx: [\n---\n' }));
  expect(unreadable).toMatchObject([{ id: 'Bio/A' }]);
});

test("lstack's log, `ignore` and what the plugin ignores hold no topics", () => {
  const settings = { flashcardTagsToIgnore: ['#old'], noteFoldersToIgnore: ['Templates/', '**/*.draft.md'] };
  const paths = [
    'notes/Bio/b',
    'log/evidence/c',
    'log/2026-03-09-1-0a1b2c',
    'Templates/e',
    'X/f.draft',
    'X/Attic/g',
    'X/h',
  ];
  const files = {
    ...Object.fromEntries(paths.map((path) => [`${path}.md`, DECK])),
    'X/i.md': `#old/2020 ${DECK}`,
    [PLUGIN_SETTINGS]: JSON.stringify({ settings }),
  };
  expect(notesOf(adopted(files, '[lstack, notes/Bio]', 'ignore: [Attic]\n'))).toEqual(['notes/Bio/b', 'X/h']);
});

test('a tag makes no topic in the folders that init laid out', () => {
  const files = Object.fromEntries(
    ['notes/a', 'sources/b', 'log/c', 'problems/d', 'X/e'].map((id) => [`${id}.md`, DECK]),
  );
  expect(notesOf(vault({ 'lstack.yaml': 'layout: {tags: [flashcards]}\n', ...files }))).toEqual(['X/e']);
});

test('folders are branches, and a folder note stands for its folder', () => {
  const paths = ['A/B/One', 'C', 'C/Two', 'D/D', 'D/Three', 'lstack/A/new'];
  const tree = treeOf(adopted(Object.fromEntries(paths.map((path) => [`${path}.md`, `# Title\n${DECK}`]))));
  const rows = tree.nodes.map((one) => [one.id, tree.parentOf(one)?.id, one.title, isHeading(tree, one)]);
  expect(rows).toEqual([
    ['A', undefined, 'A', true],
    ['A/B', 'A', 'B', true],
    ['A/B/One', 'A/B', 'One', false],
    ['A/new', 'A', 'Title', false],
    ['C', undefined, 'C', false],
    ['C/Two', 'C', 'Two', false],
    ['D/D', undefined, 'D', false],
    ['D/Three', 'D/D', 'Three', false],
  ]);
  expect([isDeck(tree.find('One')), tree.find('One').layout.cards, tree.find('D').id]).toEqual([true, 'note', 'D/D']);
});

test('a name or link finds the one note that it can mean', () => {
  const needs = '---\nlstack_prereqs: ["[[Cells|x]]", Physics/Overview, Overview]\n---\n';
  const tree = treeOf(
    adopted({ 'Bio/Cells.md': DECK, 'Bio/Overview.md': DECK, 'Physics/Overview.md': DECK, 'C# 1.md': needs + DECK }),
  );
  for (const name of ['cells', '[[Cells#Top|x]]', 'Bio/Cells.md']) expect(tree.find(name).id).toBe('Bio/Cells');
  expect(() => tree.find('Overview')).toThrow('could be Bio/Overview, Physics/Overview');
  expect(tree.find('C# 1').fields.prereqs).toEqual(['Bio/Cells', 'Physics/Overview', 'Overview']);
});

test('notes in kb/ keep their ids when a tag is added to the layout', () => {
  const files = { 'kb/a.md': node('a'), 'kb/a/b.md': node('b'), 'Bio/c.md': DECK };
  const tree = treeOf(vault({ ...files, 'lstack.yaml': 'layout:\n  tags: [flashcards]\n' }));
  expect(tree.nodes.map(({ id }) => id).sort()).toEqual(['Bio', 'Bio/c', 'a', 'b']);
  expect(tree.parentOf(tree.find('b'))?.id).toBe('a');
});
