import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { entriesUnder, globbed } from '../../src/vault/read/list-files.ts';
import { folderWith } from '../scripts/folder.ts';

const folder = fc.constantFrom('a', 'kb', 'b [1]', '.git', 'node_modules', '堆');
const file = fc
  .tuple(fc.array(folder, { maxLength: 3 }), fc.constantFrom('x.md', '.y.md', '(z)!.png'))
  .map(([folders, name]) => [...folders, name].join('/'));
const described = (entries) => entries.map(({ path, dirent }) => `${path} ${dirent.isFile()}`).sort();

test('walking a folder finds what fast-glob finds', () => {
  fc.assert(
    fc.property(fc.array(file), fc.constantFrom('', 'a'), fc.constantFrom([], ['kb']), (files, start, ignore) => {
      const root = folderWith(Object.fromEntries(files.map((name) => [name, ''])));
      fs.symlinkSync(root, path.join(root, 'loop'), 'junction');
      expect(described(entriesUnder(root, start, ignore))).toEqual(described(globbed(root, start, ignore)));
    }),
    { seed: 7, numRuns: 40 },
  );
});
