import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root.mjs';

/** Every run loads this, with all that it imports. */
const ALWAYS = ['src/cli/main.ts'];

/** Both a quiz step and what opens a vault need these, so every part that is loaded later comes with them. */
const SHARED = [
  'src/vault/evidence/decode.ts',
  'src/quiz/proctor/tally.ts',
  'src/core/model/verdict.ts',
  'src/core/model/question-kinds.ts',
  'src/actions/look/unapplied.ts',
  'src/progress/history.ts',
  'src/views/notebook.ts',
  'src/views/text.ts',
  'src/locales/progress.ts',
  'src/locales/too-soon.ts',
  'src/markdown/body/sections.ts',
  'src/quiz/bank/owners.ts',
  'src/quiz/questions/provenance.ts',
  'src/quiz/questions/card-queue.ts',
];

/** What opens a vault nearly always needs these as well. None of them may import `HUB` for a value. */
const HUB = 'src/vault/read/open.ts';
const WITH_HUB = [
  'src/vault/evidence/identity.ts',
  'src/vault/read/lint-input.ts',
  'src/markdown/body/resolve-link.ts',
  'src/vault/write/view-files.ts',
  'src/vault/write/proposals.ts',
  'src/markdown/cards/cards.ts',
];

/**
 * esbuild makes a chunk for each set of entry points that reach some file, and Node pays for every chunk.
 * Added imports make those sets equal. A module of ours that `import()` loads can have no default export.
 * @type {import('esbuild').Plugin}
 */
export const fewerChunks = {
  name: 'fewer-chunks',
  setup(build) {
    build.onResolve({ filter: /\.ts$/ }, ({ kind, resolveDir, path: file }) => {
      const inProject = path.relative(ROOT, path.resolve(resolveDir, file));
      const isEntry = kind === 'dynamic-import' || kind === 'entry-point';
      return isEntry && inProject.startsWith(`src${path.sep}`) ? { path: inProject, namespace: 'entry' } : null;
    });
    build.onLoad({ filter: /./, namespace: 'entry' }, ({ path: file }) => ({
      contents: `${importsOf(companionsOf(file))}export * from ${JSON.stringify(path.join(ROOT, file))};`,
      resolveDir: ROOT,
    }));
    build.onLoad({ filter: /\.ts$/, namespace: 'file' }, ({ path: file }) =>
      file === path.join(ROOT, HUB)
        ? { contents: fs.readFileSync(file, 'utf8') + importsOf(WITH_HUB), loader: 'ts' }
        : null,
    );
  },
};

/**
 * What is loaded late from `disk` serves an action that opens the vault, and by itself would cut the hub into pieces.
 * @param {string} entry
 * @returns {readonly string[]}
 */
function companionsOf(entry) {
  if (entry.startsWith(path.join('src', 'cli', 'bin'))) return ALWAYS;
  return [...ALWAYS, ...SHARED, ...(entry.startsWith(path.join('src', 'disk')) ? [HUB] : [])];
}

/**
 * @param {readonly string[]} files
 * @returns {string}
 */
function importsOf(files) {
  return files.map((file) => `import ${JSON.stringify(path.join(ROOT, file))};`).join('');
}
