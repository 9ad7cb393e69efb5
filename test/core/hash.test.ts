import { expect, test } from 'vitest';
import { hashText } from '../../src/core/hash.ts';

test('a hash never changes, because evidence keeps it', () => {
  expect(['', 'a', 'Heap\n\n堆 💧'].map(hashText)).toMatchInlineSnapshot(`
    [
      "0gnug1v94rk",
      "13kiv92ljy8",
      "1ac5b0sf2ru",
    ]
  `);
});

test('texts that differ little get different hashes of one length', () => {
  const hashes = new Set(Array.from({ length: 50_000 }, (_, n) => hashText(`card ${n}`)));
  expect(hashes.size).toBe(50_000);
  expect([...hashes].every((hash) => /^[0-9a-z]{11}$/.test(hash))).toBe(true);
});
