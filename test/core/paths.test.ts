import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { basename, dirname, extname, joinPath, relativePath } from '../../src/core/model/paths.ts';

const step = fc.constantFrom('a', 'b', 'a.md', 'x.y.PNG', '.hidden', 'back\\slash.md', 'c:', 'end.', '.', '..', '');
const path = fc.array(step, { maxLength: 5 }).map((steps) => steps.join('/').replace(/^\/+/, '/'));

test("paths are taken apart and joined as Node's posix functions do it", () => {
  fc.assert(
    fc.property(path, path, (a, b) => {
      expect([basename(a), dirname(a), extname(a)]).toEqual([posix.basename(a), posix.dirname(a), posix.extname(a)]);
      expect(joinPath(a, b)).toBe(posix.join(a, b));
      expect(relativePath(`/${a}`, `/${b}`)).toBe(posix.relative(`/${a}`, `/${b}`));
    }),
    { numRuns: 2000 },
  );
});

test('a way that climbs above the vault keeps its steps', () => {
  expect(relativePath('kb/a', '../outside.png')).toBe('../../../outside.png');
  expect([basename('kb/a.md', '.md'), basename('kb/a.png', '.md')]).toEqual(['a', 'a.png']);
});
