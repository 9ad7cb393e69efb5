// The parser alone, without the grammar of every CSS property that the package's main entry loads.
declare module 'css-tree/parser' {
  import type { parse } from 'css-tree';

  const parser: typeof parse;
  export default parser;
}
