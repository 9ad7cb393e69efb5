// @ts-check
// Node 20 reads no TypeScript, so the source is bundled in memory.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { inlineWasm } from '../../scripts/bundle/inline-wasm.mjs';

const entry = fileURLToPath(new URL('core.ts', import.meta.url));
const { outputFiles } = await build({
  entryPoints: [entry],
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  define: { SOURCE_HASH: '"benchmark"' },
  plugins: [inlineWasm],
  write: false,
});
const module = { exports: {} };
const code = outputFiles.map(({ text }) => text).join('');
compileFunction(code, ['module', 'require', '__dirname'])(module, createRequire(import.meta.url), '.');

export const core = /** @type {typeof import('./core.ts')} */ (module.exports);
