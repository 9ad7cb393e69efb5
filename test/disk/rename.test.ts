import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../scripts/folder.ts';

test('on Windows a rename that fails for a moment is tried again', async () => {
  const root = folderWith({ 'a.md': 'kept' });
  const held = () => {
    throw Object.assign(new Error('held by a scanner'), { code: 'EPERM', errno: -1 });
  };
  const renames = vi.spyOn(fs, 'renameSync').mockImplementationOnce(held).mockImplementationOnce(held);
  // Loaded now, as the library takes its functions from `fs` when it loads.
  const { rename } = await import('../../src/disk/files.ts');
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
  rename(`${root}/a.md`, `${root}/b.md`);
  expect([fs.readFileSync(`${root}/b.md`, 'utf8'), renames.mock.calls.length]).toEqual(['kept', 3]);
});
