import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cyclesOf } from '../../src/core/model/graph.ts';
import { Tree } from '../../src/core/model/tree.ts';
import { idsOf, nodeAt, SEEDED } from './sample-nodes.ts';

function needing(prereqsById) {
  const nodes = Object.entries(prereqsById).map(([id, prereqs]) => nodeAt(id, { prereqs }));
  return new Tree(nodes, []);
}

test('separate cycles, cycles that share a node and a node that needs itself are all found', () => {
  const tree = needing({ a: ['b'], b: ['a', 'c'], c: ['b', 'ghost'], d: ['d', 'a'], e: ['f'], f: ['g'], g: ['E'] });
  expect(cyclesOf(tree).map((cycle) => idsOf(cycle).join(''))).toEqual(['ab', 'bc', 'd', 'efg']);
});

test('the cycles hold exactly the prerequisites that lead back to their node', () => {
  const ids = [...'abcdef'];
  const needs = fc.subarray(ids, { maxLength: 2 });
  fc.assert(
    fc.property(fc.record(Object.fromEntries(ids.map((id) => [id, needs]))), (graph) => {
      const leadsTo = (from, to) => {
        const seen = new Set([from]);
        for (const id of seen) for (const need of graph[id]) seen.add(need);
        return seen.has(to);
      };
      const expected = ids.flatMap((id) => graph[id].filter((need) => leadsTo(need, id)).map((need) => id + need));
      const cycles = cyclesOf(needing(graph)).map(idsOf);
      const found = cycles.flatMap((cycle) => cycle.map((id, i) => id + cycle[(i + 1) % cycle.length]));
      expect(new Set(found)).toEqual(new Set(expected));
    }),
    SEEDED,
  );
});

test('a ring of 20,000 nodes is one cycle', () => {
  const ring = Array.from({ length: 20_000 }, (_, i) => [`n${i}`, [`n${(i + 1) % 20_000}`]]);
  expect(cyclesOf(needing(Object.fromEntries(ring))).map((cycle) => cycle.length)).toEqual([20_000]);
});
