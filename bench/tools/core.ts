// The product's own rules and actions, for `load-core.mjs` to bundle.
export { importing } from '../../src/actions/exchange/import.ts';
export { due } from '../../src/actions/look/due.ts';
export { finish } from '../../src/actions/proctor/finish.ts';
export { start } from '../../src/actions/proctor/start.ts';
export * as proctor from '../../src/actions/proctor/steps.ts';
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
export { openVault } from '../../src/vault/read/open.ts';
export { openQuestions } from '../../src/vault/read/questions.ts';
