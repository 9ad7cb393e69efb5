import { ROOT } from '../root.mjs';
import { inlineWasm } from './inline-wasm.mjs';
import { leanGrayMatter } from './lean-gray-matter.mjs';
import { sourceHash } from './source-hash.mjs';
import { noZipCodecs, without } from './without.mjs';

/**
 * esbuild's options for a host that runs the engine in a browser. An import of a Node module fails the build.
 * @returns {import('esbuild').BuildOptions}
 */
export function browserOptions() {
  return {
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    platform: 'browser',
    target: ['chrome111', 'firefox115', 'safari16.4'],
    define: { SOURCE_HASH: JSON.stringify(sourceHash()) },
    alias: {
      // Their other builds need Node's `Buffer`.
      'csv-parse/sync': 'csv-parse/browser/esm/sync',
      'csv-stringify/sync': 'csv-stringify/browser/esm/sync',
      // PDF.js would add 1.6 MB.
      unpdf: './src/documents/no-pdf.ts',
    },
    plugins: [
      inlineWasm,
      leanGrayMatter,
      noZipCodecs,
      // sql.js asks for these only once it has found itself in Node.
      without(/sql-wasm-inline\.js$/, /require\("node:\w+"\)/g, '(void 0)'),
    ],
    legalComments: 'none',
    logLevel: 'warning',
  };
}
