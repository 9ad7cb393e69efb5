import fs from 'node:fs';
import path from 'node:path';

const NAMESPACE = 'own-zod';
/** The SDK, and our one file that writes JSON Schema. */
const FOR_MCP = /node_modules[\\/]@modelcontextprotocol[\\/]|src[\\/]mcp[\\/]tool\.ts$/;

/**
 * Gives the MCP SDK a copy of zod to itself. Chunks are split by file, so all that the SDK uses of a shared copy
 * would be loaded by every quiz step.
 * @type {import('esbuild').Plugin}
 */
export const ownZod = {
  name: NAMESPACE,
  setup(build) {
    /** @type {(found: import('esbuild').OnResolveArgs) => Promise<import('esbuild').OnResolveResult>} */
    const copy = async ({ path: name, kind, resolveDir }) => {
      const { path: file, sideEffects, errors } = await build.resolve(name, { kind, resolveDir });
      return {
        path: path.relative(build.initialOptions.absWorkingDir ?? '.', file),
        sideEffects,
        errors,
        namespace: NAMESPACE,
        pluginData: file,
      };
    };
    build.onResolve({ filter: /^zod(?:\/|$)/ }, (found) => (FOR_MCP.test(found.importer) ? copy(found) : null));
    build.onResolve({ filter: /^\./, namespace: NAMESPACE }, copy);
    build.onLoad({ filter: /./, namespace: NAMESPACE }, ({ pluginData: file }) => ({
      contents: fs.readFileSync(file, 'utf8'),
      resolveDir: path.dirname(file),
    }));
  },
};
