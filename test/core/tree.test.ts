import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Tree } from '../../src/core/model/tree.ts';
import { idsOf, nodeAt, SEEDED, treeOf, unreadableAt } from './sample-nodes.ts';

const at = (...places) => places.map((place) => nodeAt(place));

describe('order', () => {
  test('siblings sort by order, then naturally, each before its children', () => {
    const ordered = [nodeAt('z', {}, { order: -1 }), nodeAt('y', {}, { order: 2 })];
    const tree = treeOf(...at('ch-10', 'Ch-9', 'ch-2/b', 'ch-2', 'ch-02a', 'f', 'école', 'ch-2/a'), ...ordered);
    expect(idsOf(tree.nodes)).toEqual(['z', 'y', 'ch-2', 'a', 'b', 'ch-02a', 'Ch-9', 'ch-10', 'école', 'f']);
    expect(idsOf(tree.branch(tree.get('ch-2')))).toEqual(['ch-2', 'a', 'b']);
  });

  test('a folder finds its file in any letter case and Unicode form', () => {
    const tree = treeOf(...at('Café', 'cafe\u0301/beans'));
    expect(tree.parentOf(tree.get('BEANS'))).toBe(tree.get('CAFE\u0301'));
    expect(idsOf(tree.roots)).toEqual(['Café']);
  });

  test('nodes under a missing or unreadable file hang from the nearest node above', () => {
    const tree = new Tree(at('a', 'a/broken/c', 'loose/d', 'other/a/e'), [unreadableAt('a/broken')]);
    expect(idsOf(tree.childrenOf(tree.get('a')))).toEqual(['c']);
    expect(idsOf(tree.roots)).toEqual(['a', 'd', 'e']);
  });

  test('of two files with one name, the deeper is a duplicate and is named as unreadable', () => {
    const [deep, top] = at('a/Same', 'same');
    const tree = treeOf(deep, top);
    expect(tree.duplicates).toEqual([{ node: deep, first: top }]);
    expect(tree.unreadable).toMatchObject([{ path: deep.path, problems: [{ rule: 'duplicate-id' }] }]);
  });

  test('every file is kept once, whatever order the files come in', () => {
    const place = fc.array(fc.constantFrom('a', 'A', 'b', 'c1', 'c01', 'd'), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(fc.uniqueArray(place.map((steps) => steps.join('/'))), (places) => {
        const nodes = at(...places);
        const paths = (tree) => [...tree.nodes, ...tree.unreadable].map(({ path }) => path);
        expect(paths(treeOf(...nodes)).sort()).toEqual(nodes.map(({ path }) => path).sort());
        expect(paths(treeOf(...nodes.toReversed()))).toEqual(paths(treeOf(...nodes)));
      }),
      SEEDED,
    );
  });
});

describe('find', () => {
  const tree = new Tree(
    [
      nodeAt('maps'),
      nodeAt('maps/kernel', {}, { title: 'Null space', aliases: ['ker', 'maps'] }),
      nodeAt('one', {}, { title: 'Intro' }),
      nodeAt('two', {}, { title: 'intro' }),
    ],
    [unreadableAt('maps/image')],
  );

  test.each(['KERNEL', ' null space ', 'Ker', 'maps/kernel', 'kb/maps/kernel.md', '.\\kb\\maps\\kernel.md'])(
    '%j names the kernel',
    (name) => expect(tree.find(name).id).toBe('kernel'),
  );

  test('an id wins over an alias', () => expect(tree.find('maps').id).toBe('maps'));

  test.each([
    ['kernal', 'not_found', 'Did you mean "kernel"?'],
    ['elsewhere/kernel', 'not_found', 'No topic is named'],
    ['', 'not_found', 'No topic is named'],
    ['Image', 'unreadable', 'kb/maps/image.md:3: status is "done"'],
    ['kb/maps/image.md', 'unreadable', 'kb/maps/image.md:3'],
    ['intro', 'usage', 'one, two'],
  ])('%j is refused as %s', (name, code, words) => {
    expect(() => tree.find(name)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(words) }));
  });
});
