import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root.mjs';

/**
 * Changes with any source file or package, so that a program never reads a cache that other code wrote.
 * @returns {string}
 */
export function sourceHash() {
  const sources = fs.readdirSync(path.join(ROOT, 'src'), { recursive: true, encoding: 'utf8' });
  const files = sources.filter((file) => file.endsWith('.ts')).map((file) => path.join('src', file));
  const hash = createHash('sha256');
  for (const file of ['package-lock.json', ...files.sort()]) hash.update(fs.readFileSync(path.join(ROOT, file)));
  return hash.digest('hex').slice(0, 16);
}
