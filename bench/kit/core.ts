// The product's own rules, for `load-core.mjs` to bundle.
export * from '../../src/core/day.ts';
export * as fsrs from '../../src/core/fsrs.ts';
export * from '../../src/core/load.ts';
export * from '../../src/core/memory.ts';
export * from '../../src/core/node.ts';
export * from '../../src/core/queue.ts';
export * from '../../src/core/random.ts';
export * from '../../src/core/scoring.ts';
export * from '../../src/core/settings.ts';
export * from '../../src/core/tree.ts';
