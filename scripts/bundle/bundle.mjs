import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../root.mjs';
import { fewerChunks } from './fewer-chunks.mjs';
import { lateLoading, RARE_PACKAGES } from './late-loading.mjs';
import { licencesOf } from './licences.mjs';
import { ownZod } from './own-zod.mjs';
import { bundleWeb } from './web.mjs';

/**
 * CommonJS dependencies require Node's own modules, and an ES module has no `require`.
 * getBuiltinModule (Node 20.16) spares every start the loading of node:module.
 */
const REQUIRE_SHIM =
  'const require=process.getBuiltinModule??(await import("node:module")).createRequire(import.meta.url);\n';

/** Words of esbuild's stand-in for `require`. One chunk holds it, and only that chunk needs the shim. */
const REQUIRE_STAND_IN = 'Dynamic require of';

/** @satisfies {import('esbuild').BuildOptions} */
const OPTIONS = {
  absWorkingDir: ROOT,
  outdir: '.lstack/lib',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  // yaml's build for browsers is the same code as ES modules, which can be trimmed and start sooner.
  alias: { 'js-yaml': './scripts/bundle/no-js-yaml.cjs', yaml: './node_modules/yaml/browser/index.js' },
  legalComments: 'none',
  logLevel: 'warning',
  metafile: true,
  write: false,
};

/**
 * The program and its third-party licences, as text by file name. Nothing is written.
 * @param {string} entry
 * @returns {Promise<Map<string, string>>}
 */
export async function bundle(entry) {
  const program = await build({
    ...OPTIONS,
    entryPoints: { bin: entry },
    // A vault has no package.json to say that .js means an ES module.
    outExtension: { '.js': '.mjs' },
    splitting: true,
    format: 'esm',
    plugins: [lateLoading, fewerChunks, ownZod],
  });
  const rare = await build({
    ...OPTIONS,
    entryPoints: RARE_PACKAGES.map((name) => ({ in: name, out: name })),
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
  });
  const web = await bundleWeb();
  const outputs = [...program.outputFiles, ...rare.outputFiles];
  const files = new Map(outputs.map((file) => [path.basename(file.path), withRequire(file.text)]));
  const metafile = { inputs: {}, outputs: { ...program.metafile.outputs, ...rare.metafile.outputs, ...web.outputs } };
  return files.set('web.json', web.pack).set('THIRD-PARTY-LICENSES.txt', licencesOf(metafile));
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
