import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Tree } from '../../src/core/model/tree.ts';
import { foldsOf, MOST_BOXES, mapOf, nodesIn } from '../../src/views/map.ts';
import { idsOf, nodeAt, SEEDED } from '../core/sample-nodes.ts';

const WHOLE = { branch: null, span: null };
const NO_QUEUE = { due: [], frontier: [], paused: [] };
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** The ids that a learner comes to by opening every folded box. */
function reached(tree) {
  const scopes = [WHOLE];
  const seen = new Set();
  for (const scope of scopes) {
    const folds = foldsOf(tree, scope);
    expect(folds.length).toBeLessThanOrEqual(MOST_BOXES);
    const held = folds.flatMap((fold) => idsOf(nodesIn(tree, fold)));
    expect(new Set(held).size).toBe(held.length);
    for (const fold of folds) {
      if (fold.kind === 'node') seen.add(fold.first.id);
      else if (fold.kind === 'run') scopes.push({ branch: fold.parent, span: fold.span });
      else scopes.push({ branch: fold.first, span: null });
    }
  }
  return seen;
}

function twoBranches() {
  const a = many(40, (i) => nodeAt(`a/a${i}`, { status: i < 10 ? 'mastered' : 'new' }));
  const b = many(40, (i) => nodeAt(`b/b${i}`, { prereqs: [`a${i}`] }));
  return new Tree([nodeAt('a'), nodeAt('b'), ...a, ...b], []);
}

test('a small vault shows whole, with arrows from prerequisite to dependent', () => {
  const tree = new Tree([nodeAt('a'), nodeAt('a/b', { prereqs: ['a', 'b', 'gone'] })], []);
  const { boxes, arrows } = mapOf(tree, NO_QUEUE, WHOLE);
  expect(idsOf(boxes)).toEqual(['a', 'b']);
  expect(arrows).toEqual([{ from: 0, to: 1, count: 1 }]);
});

test('a folded branch counts its statuses and merges its arrows', () => {
  const { boxes, arrows } = mapOf(twoBranches(), NO_QUEUE, WHOLE);
  expect(boxes[0]).toMatchObject({ kind: 'branch', nodes: 40, statuses: { new: 30, mastered: 10 } });
  expect(arrows).toEqual([{ from: 0, to: 1, count: 40 }]);
});

test('an open branch shows some prerequisites from outside and counts the rest', () => {
  const tree = twoBranches();
  const { boxes, more_outside, trail, total } = mapOf(tree, NO_QUEUE, { branch: tree.get('b'), span: null });
  expect(boxes.filter(({ kind }) => kind === 'outside').length + more_outside).toBe(40);
  expect([idsOf(trail), total.nodes]).toEqual([['b'], 40]);
});

test('each of 10,000 siblings can be reached', () => {
  const nodes = [nodeAt('top'), ...many(10_000, (i) => nodeAt(`top/n${i}`))];
  expect(reached(new Tree(nodes, [])).size).toBe(nodes.length);
});

test('every node of any tree can be reached through maps of a readable size', () => {
  const parents = fc.array(fc.oneof(fc.nat(2), fc.nat(400)), { maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(parents, (picks) => {
      const places = [];
      for (const [i, pick] of picks.entries()) places.push(pick < i ? `${places[pick]}/n${i}` : `n${i}`);
      const nodes = places.map((place) => nodeAt(place));
      expect(reached(new Tree(nodes, [])).size).toBe(nodes.length);
    }),
    { ...SEEDED, numRuns: 40 },
  );
});
