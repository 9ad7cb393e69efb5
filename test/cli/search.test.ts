import { expect, it } from 'vitest';
import { vault } from '../vault.ts';

it('ranks a title over an alias, a term, text and a card, and shows no answer', async () => {
  const v = vault({
    'kb/a.md': '# A\n## Cards\nWhich?::a heap, secretly\n',
    'kb/b.md': '# B\nUses a heap.\n',
    'kb/c.md': '# C\n## Terms\n- heap order :: secretly\n',
    'kb/d.md': '---\naliases: [Heap queue]\n---\n# D\n',
    'kb/e.md': '# Heap sort\n',
    'kb/heap.md': '# F\n',
    'kb/g.md': '# G\n',
  });
  expect((await v.json(['list', 'HEAP'])).nodes.map(({ match }: { match: object }) => Object.values(match))).toEqual([
    ['id', 'heap'],
    ['title', 'Heap sort'],
    ['alias', 'Heap queue'],
    ['term', 'heap order'],
    ['text', 'Uses a heap.'],
    ['card', ''],
  ]);
  expect(await v.ok(['list', 'secretly'])).not.toContain('secretly');
});

it.each([
  ['godel STRASSE', 1],
  ['GO\u0308DEL', 1],
  ['二叉 ｇｏｄｅｌ', 1],
  ['하', 0],
  ['godel absent', 0],
])('finds %s in %i nodes', async (words, count) => {
  const v = vault({ 'kb/a.md': '# Gödel\nStraße, 平衡二叉树, 한\n' });
  expect((await v.json(['list', words])).nodes).toHaveLength(count);
});

it.each([
  ['log', ['b']],
  ['analogies', []],
  ['"binary tree"', ['b']],
  ['“tree binary”', []],
  ['c++', ['a']],
  ['pivot?', ['a']],
])('%s finds the starts of words, phrases and bank items', async (words, ids) => {
  const v = vault({
    'kb/a.md': '# A\n## Analogies\nA tree, in binary, in C++.\n',
    'kb/b.md': '# B\n## Analogies\n- A **binary [[a|tree]]** is logarithmic, in C.\n',
    'problems/bank/x.yaml': '- {id: x, node: a, type: fill_blank, question: What splits it?, answer: pivot}\n',
  });
  const { nodes } = await v.json(['list', words]);
  expect(nodes.map(({ id }) => id)).toEqual(ids);
  if (words === 'log') expect(nodes[0].match.snippet).toBe('A binary tree is logarithmic, in C.');
});
