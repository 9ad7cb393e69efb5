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
    ['card', '', { id: expect.any(String), number: 1, front: 'Which?' }],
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

it.each([
  'Powerhouse **of** the cell::mitochondrion',
  'What?::The [[Energy|powerhouse]] of [the](https://example.org/a_(b)) cell',
  'It is the ==powerhouse== of the ==cell==.',
  'The ==1;;powerhouse;;a hint== of the cell.',
  'What?::The powerhouse-of-the-cell',
  'What?::The **power**house of <u>the</u> `cell`',
  'What?\n?\n> The powerhouse of\n> the cell',
])('list and cards find a phrase in %j', async (card) => {
  const v = vault({ 'kb/a.md': `# A\n## Cards\n${card}\n`, 'kb/b.md': '# B\n## Cards\nThe cell?::of a powerhouse\n' });
  for (const phrase of ['"powerhouse of the cell"', '"powerhouse of-the cell"']) {
    const { nodes } = await v.json(['list', phrase]);
    const { cards } = await v.json(['cards', phrase]);
    expect(nodes.map(({ id }) => id)).toEqual(['a']);
    expect([...new Set(cards.map(({ node }) => node))]).toEqual(['a']);
    expect(nodes[0].match.card.id).toBe(cards[0].id);
  }
});

it('puts the notes that define a term before those that mention it', async () => {
  const v = vault({
    'kb/a.md': '# Osmosis lab\nOsmosis, osmosis and more osmosis.\n',
    'kb/b.md': '# B\n**Osmosis** is how water crosses.\n',
    'kb/c.md': '# C\n## Terms\n- Osmosis :: how water crosses\n',
  });
  expect((await v.json(['list', 'osmosis'])).nodes.map(({ id }) => id)).toEqual(['c', 'b', 'a']);
});

it('names the card that matched without any answer, and none during a quiz', async () => {
  const v = vault({ 'kb/a.md': '# A\n## Cards\nOne?::uno\n\nThe ==Moon== orbits the ==Earth==.\n\nleaf:::hoja\n' });
  const cardOf = async (words: string) => (await v.json(['list', words])).nodes[0].match.card;
  expect(await cardOf('earth')).toMatchObject({ number: 2, front: 'The [?] orbits the [...].' });
  expect(await cardOf('hoja')).toMatchObject({ front: 'leaf' });
  await v.ok(['proctor', 'start', 'a']);
  expect(await cardOf('earth')).toBeUndefined();
});
