import path from 'node:path';

/**
 * Keeps `shared` and all that it imports in one chunk. esbuild makes a chunk for each set of entry points that
 * reach some file, and Node pays for every chunk; so here every entry point imports `shared` first.
 * A module of ours that is loaded with `import()` can therefore have no default export.
 * @param {string} shared
 * @returns {import('esbuild').Plugin}
 */
export function oneChunk(shared) {
  return {
    name: 'one-chunk',
    setup(build) {
      build.onResolve({ filter: /\.ts$/ }, ({ kind, resolveDir, path: file }) =>
        kind === 'dynamic-import' || kind === 'entry-point'
          ? { path: path.relative(path.dirname(shared), path.resolve(resolveDir, file)), namespace: 'entry' }
          : null,
      );
      build.onLoad({ filter: /./, namespace: 'entry' }, ({ path: file }) => ({
        contents: `import ${JSON.stringify(shared)}; export * from ${JSON.stringify(`./${file}`)};`,
        resolveDir: path.dirname(shared),
      }));
    },
  };
}
