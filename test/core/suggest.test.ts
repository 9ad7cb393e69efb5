import { expect, test } from 'vitest';
import { nearest } from '../../src/core/suggest.ts';

test.each([
  ['dijsktra', 'Dijkstra'],
  ['KNID', 'kind'],
  ['heap', 'heaps'],
  ['hash-table', 'hash-tables'],
  ['tree', null],
  ['', null],
])('the nearest to %j is %j', (word, meant) => {
  expect(nearest(word, new Set(['cash-tables', 'hash-tables', 'heaps', 'Dijkstra', 'kind']))).toBe(meant);
});
