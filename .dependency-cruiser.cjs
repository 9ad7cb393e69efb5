const DOORS = ['cli', 'mcp', 'web'];

/** From the top down. A folder may import from the rows below it. Only the doors share a row. */
const LAYERS = [
  DOORS,
  ['actions'],
  ['vault'],
  ['documents'],
  ['import'],
  ['export'],
  ['lint'],
  ['changes'],
  ['views'],
  ['quiz'],
  ['progress'],
  ['identity'],
  ['locales'],
  ['markdown'],
  ['core'],
];

/**
 * @param {string[]} folders
 * @returns {string}
 */
const within = (folders) => `^src/(${folders.join('|')})/`;

const rules = [
  ...LAYERS.slice(1).map((layer, row) => ({
    name: 'imports-run-downward',
    from: { path: within(layer) },
    to: { path: within(LAYERS.slice(0, row + 1).flat()) },
  })),
  {
    name: 'doors-go-through-actions',
    from: { path: within(DOORS) },
    to: {
      path: '^src/',
      pathNot: within([...DOORS, 'actions', 'core', 'locales']),
      dependencyTypesNot: ['type-only'],
    },
  },
  {
    name: 'only-cli-starts-other-doors',
    from: { path: within(['mcp', 'web']) },
    to: { path: within(DOORS), pathNot: '^src/$1/', dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'only-vault-touches-the-disk',
    from: { path: '^src/', pathNot: within([...DOORS, 'actions', 'vault']) },
    to: { path: '^(node:)?fs(/|$)' },
  },
  {
    name: 'every-folder-has-a-layer',
    from: { path: '^src/' },
    to: { path: '^src/', pathNot: within(LAYERS.flat()) },
  },
  { name: 'no-cycles', from: { path: '^src/' }, to: { circular: true } },
];

/** @type {import('dependency-cruiser').IConfiguration} */
module.exports = {
  forbidden: rules.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
