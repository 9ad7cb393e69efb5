import { expect, it } from 'vitest';
import { exactTerm, parseQuery } from '../../src/core/search/query.ts';
import { unescaped } from '../../src/core/search/wildcards.ts';
import { node, vault } from '../vault.ts';

async function zoo() {
  const v = vault({
    'kb/zoo.md': '# City zoo\n',
    'kb/zoo/pets.md': node(
      'pets',
      {},
      'Dog::a loyal friend ^dog\n\nCat::Über cool ^cat\n<!--SR:!2026-03-09,4,250-->\n\nHotdog::std\\map at 12:30 (a*b) ^hot',
    ),
    'kb/wild.md': node('wild', {}, 'Wolf::a wild dog ^wolf\n<!--SR:!2026-03-20,30,250-->'),
  });
  await v.ok(['edit', 'pets', 'dog', '--add-tag', '#Step1::Renal::Loop', '--yes']);
  await v.ok(['edit', 'pets', 'cat', '--add-tag', '#Step1::Renals', '--yes']);
  await v.ok(['edit', 'pets', 'hot', '--suspend', '--yes']);
  const ids = async (...query: string[]) =>
    (await v.json(['cards', ...query])).cards.map(({ id }: { id: string }) => id).join(' ');
  return { v, ids };
}

it('reads a query as Anki does', async () => {
  const { ids } = await zoo();
  const expected = {
    DOG: 'wolf dog hot',
    'w:dog': 'wolf dog',
    '-dog': 'cat',
    '-hot': 'wolf dog cat',
    'cat OR dog wild': 'wolf cat',
    '(cat or dog) and wild': 'wolf',
    '-(cat or wolf)': 'dog hot',
    '“loyal friend”': 'dog',
    '"friend loyal"': '',
    'l*l f_iend': 'dog',
    'u\u0308ber': 'cat',
    uber: '',
    'nc:uber': 'cat',
    'front:dog': 'dog',
    'back:*dog': 'wolf',
    '\\map 12:30 \\(a\\*b\\)': 'hot',
    'tag:#step1::renal': 'dog',
    'tag:Step1::Ren*': 'dog cat',
    'tag:none': 'wolf hot',
    'deck:"city zoo"': 'dog cat hot',
    '"deck:City zoo::about pets" -is:suspended': 'dog cat',
    'deck:city': '',
    'is:due': 'cat',
    'is:new': 'dog hot',
    'prop:due=-1': 'cat',
    'prop:ivl>=30': 'wolf',
    'prop:due!=10': 'cat',
    'prop:lapses>0': '',
    'id:pets#cat or id:wolf': 'wolf cat',
  };
  const found: Record<string, string> = {};
  for (const query of Object.keys(expected)) found[query] = await ids(query);
  expect(found).toEqual(expected);
});

it('names the place of a mistake', async () => {
  const { v } = await zoo();
  for (const [query, place] of Object.entries({
    'a (b': '3 (()',
    'a b)': '4 ())',
    'a "b': '3 (")',
    'a or': '3 (or)',
    'a - b': '3 (-)',
    'a ()': '3 (()',
    '-tga:x': '2 (tga:x)',
    'tag: x': '1 (tag:)',
    'a is:old': '3 (is:old)',
    'prop:lapses>many': '1 (prop:lapses>many)',
  })) {
    const { code, stderr } = await v.run(['cards', query]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`at character ${place}`)]);
  }
});

it.each(['a b#c', 'x"y\\z', '(a)*_', ':a', '/a'])('spells %s so that it reads back', (value) => {
  const read = JSON.parse(JSON.stringify(parseQuery(exactTerm('id', value)))).queries[0].queries[0];
  expect([read.key, unescaped(read.value)]).toEqual(['id', value]);
});

it('sorts before it cuts, and keeps new cards last', async () => {
  const { v, ids } = await zoo();
  expect(await ids('--sort', 'due')).toBe('cat wolf dog hot');
  expect(await ids('--sort', 'due', '--reverse')).toBe('wolf cat dog hot');
  expect(await v.json(['cards', '--sort', 'front', '--limit', '1'])).toMatchObject({
    total: 4,
    cards: [{ node: 'pets', front: 'Cat', back: 'Über cool', tags: ['#Step1::Renals'], due: '2026-03-09' }],
  });
});

it('records the answers that a person is shown, and shows none of an open test', async () => {
  const { v, ids } = await zoo();
  const looks = () => v.evidence().filter(({ type }) => type === 'looked');
  await ids();
  expect(await v.ok(['cards', '--no-answers'])).not.toContain('loyal');
  expect(looks()).toEqual([]);
  expect(await v.ok(['cards', 'dog'])).toContain('loyal');
  expect(looks()).toMatchObject([
    { node: 'wild', keys: 1, question: 'wild#wolf' },
    { node: 'pets', keys: 2 },
  ]);
  await v.json(['proctor', 'start', 'pets']);
  expect(await v.json(['cards'])).toMatchObject({ total: 1, in_quiz: 3, cards: [{ id: 'wolf' }] });
});
