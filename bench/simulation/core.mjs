// The product's own rules, bundled from src/core, as Node 20 reads no TypeScript.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const MODULES = ['day', 'load', 'memory', 'node', 'queue', 'random', 'scoring', 'settings', 'tree'];

const { outputFiles } = await build({
  stdin: {
    contents: MODULES.map((name) => `export * from './${name}.ts';`).join('\n'),
    resolveDir: fileURLToPath(new URL('../../src/core', import.meta.url)),
  },
  bundle: true,
  format: 'esm',
  write: false,
});

export const core = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString('base64')}`);
