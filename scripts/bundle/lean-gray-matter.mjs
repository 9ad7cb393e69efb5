/**
 * lstack has gray-matter split a string, and gives it the one engine that it needs. These parts of the package are
 * replaced, so that a bundle holds no second YAML parser and no `eval`, and runs without `fs` or `Buffer`.
 * @type {Record<string, string>}
 */
const PARTS = {
  fs: '{}',
  'section-matter': '{}',
  engines: '{}',
  stringify: '{}',
  // The original keeps a copy of every input in a Buffer.
  'to-file': "(content) => ({ content, data: {}, matter: '' })",
};

/** @type {import('esbuild').Plugin} */
export const leanGrayMatter = {
  name: 'lean-gray-matter',
  setup(build) {
    const namespace = 'lean-gray-matter';
    build.onResolve({ filter: new RegExp(`(?:^|/)(?:${Object.keys(PARTS).join('|')})$`) }, ({ path, importer }) =>
      /node_modules[\\/]gray-matter[\\/]/.test(importer) ? { path: path.replace(/.*\//, ''), namespace } : null,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: `module.exports = ${PARTS[path]};` }));
  },
};
