import { basename, dirname, resolve } from 'node:path';
import { LstackError } from '../core/errors.ts';
import { decode } from '../markdown/encoding.ts';
import { DiskStore } from './store.ts';

/**
 * The text of `--text-file`. Any other encoding than UTF-8, or UTF-16 with a byte order mark, is refused: a guess could
 * turn a right answer into a wrong one.
 */
export function readTextFile(cwd: string, path: string): string {
  const file = resolve(cwd, path);
  const bytes = new DiskStore(dirname(file)).read(basename(file));
  if (bytes === null) throw new LstackError('not_found', `There is no file ${file}. Write the text there first.`);
  const text = decode(bytes);
  if (text !== null) return text.replaceAll('\r\n', '\n');
  const way = 'Save it as UTF-8, in PowerShell with `Set-Content -Encoding UTF8`.';
  throw new LstackError('usage', `${file} is neither UTF-8 nor UTF-16 with a byte order mark. ${way}`);
}
