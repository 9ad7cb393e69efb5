import fs from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';
import { CodeCache } from './code-cache.ts';

/** Set by the build. A chunk's name ends in a hash of its content and of all that it can load. */
declare const FIRST_CHUNK: string;

const cache = new CodeCache(basename(FIRST_CHUNK, '.js'), process.argv.slice(2));
const loaded = new Map<string, unknown>();
const scripts = new Map<string, Script>();

/**
 * Runs a chunk of the bundle once, and gives its exports. Node 20's own loaders would compile it afresh on every run,
 * which takes longer than all the work of a quiz step. See scripts/bundle/as-function.mjs for a chunk's form.
 */
function load(name: string): unknown {
  if (!name.startsWith('./') || name.endsWith('.cjs')) return require(name);
  if (!loaded.has(name)) {
    const filename = join(__dirname, name);
    const cachedData = cache.codeOf(name);
    const script = new Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData });
    if (cachedData === undefined || script.cachedDataRejected) cache.isWhole = false;
    scripts.set(name, script);
    loaded.set(name, script.runInThisContext()(load, __dirname));
  }
  return loaded.get(name);
}

// At the end, so that it holds the functions that this command calls. Bad usage calls too few of them.
process.once('exit', (code: number): void => {
  if (!cache.isWhole && code !== 2) cache.save(scripts);
});

load(FIRST_CHUNK);
