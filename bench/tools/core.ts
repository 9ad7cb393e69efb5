// The product's own rules, for `load-core.mjs` to bundle.
export * from '../../src/core/model/day.ts';
export * from '../../src/core/model/node.ts';
export * from '../../src/core/model/settings.ts';
export * from '../../src/core/model/tree.ts';
export * from '../../src/core/random.ts';
export * from '../../src/core/schedule/load.ts';
export * from '../../src/core/schedule/memory.ts';
export * from '../../src/core/schedule/pace.ts';
export * from '../../src/core/schedule/queue.ts';
export * from '../../src/core/schedule/scoring.ts';
export * from '../../src/progress/card-memory.ts';
