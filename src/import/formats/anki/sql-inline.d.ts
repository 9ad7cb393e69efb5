/** The build of sql.js that carries its WebAssembly inside, so that the bundle needs no file beside its chunks. */
declare module 'sql.js/dist/sql-wasm-inline.js' {
  export { default } from 'sql.js';
}
