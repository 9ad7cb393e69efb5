import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../root.mjs';
import { lateLoading } from './late-loading.mjs';
import { licencesOf } from './licences.mjs';
import { oneChunk } from './one-chunk.mjs';

/**
 * CommonJS dependencies require Node's own modules, and an ES module has no `require`.
 * getBuiltinModule (Node 20.16) spares every start the loading of node:module.
 */
const REQUIRE_SHIM =
  'const require=process.getBuiltinModule??(await import("node:module")).createRequire(import.meta.url);\n';

/** Words of esbuild's stand-in for `require`. One chunk holds it, and only that chunk needs the shim. */
const REQUIRE_STAND_IN = 'Dynamic require of';

/**
 * The program and its third-party licences, as text by file name. Nothing is written.
 * @param {string} entry
 * @param {string} [alwaysLoaded] A module that must load quickly, at a small cost to every other command.
 * @returns {Promise<Map<string, string>>}
 */
export async function bundle(entry, alwaysLoaded) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: { bin: entry },
    outdir: '.lstack/lib',
    // A vault has no package.json to say that .js means an ES module.
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // yaml's build for browsers is the same code as ES modules, which can be trimmed and start sooner.
    alias: { 'js-yaml': './scripts/bundle/no-js-yaml.cjs', yaml: './node_modules/yaml/browser/index.js' },
    plugins: alwaysLoaded === undefined ? [lateLoading] : [lateLoading, oneChunk(alwaysLoaded)],
    legalComments: 'none',
    logLevel: 'warning',
    metafile: true,
    write: false,
  });
  const files = new Map(outputFiles.map((file) => [path.basename(file.path), withRequire(file.text)]));
  return files.set('THIRD-PARTY-LICENSES.txt', licencesOf(metafile));
}

/**
 * @param {string} code
 * @returns {string}
 */
function withRequire(code) {
  if (!code.includes(REQUIRE_STAND_IN)) return code;
  const start = code.startsWith('#!') ? code.indexOf('\n') + 1 : 0;
  return code.slice(0, start) + REQUIRE_SHIM + code.slice(start);
}
