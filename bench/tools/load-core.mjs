// @ts-check
// Node 20 reads no TypeScript, so the rules are bundled in memory.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const entry = fileURLToPath(new URL('core.ts', import.meta.url));
const { outputFiles } = await build({ entryPoints: [entry], bundle: true, format: 'esm', write: false });
const code = Buffer.from(outputFiles.map(({ text }) => text).join('')).toString('base64');

/** @type {typeof import('./core.ts')} */
export const core = await import(`data:text/javascript;base64,${code}`);
