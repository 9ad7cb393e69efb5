import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { TOTALS_LAYOUT } from '../../src/progress/totals.ts';

const FROM_TEXT_TO_TOTALS = `
  export { lastingEvents } from './lasting-events.ts';
  export { reachingOut, timelineOf } from './history.ts';
  export { addEvents } from './fold.ts';
  export { newTotals } from './totals.ts';
`;

/** All that those functions reach and nothing else, without comments, types or spacing. */
async function codeThatCounts() {
  const { outputFiles } = await build({
    stdin: { contents: FROM_TEXT_TO_TOTALS, resolveDir: fileURLToPath(new URL('../../src/progress', import.meta.url)) },
    bundle: true,
    format: 'esm',
    packages: 'external',
    minifyWhitespace: true,
    write: false,
    plugins: [
      {
        name: 'drop-unused-files',
        setup: (plugin) =>
          plugin.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => ({
            path: resolve(resolveDir, path),
            sideEffects: false,
          })),
      },
    ],
  });
  return outputFiles[0].text;
}

test('a change to how evidence is counted changes the layout, so that no older checkpoint is read', async () => {
  const code = await codeThatCounts();
  const hash = createHash('sha256').update(code).digest('hex').slice(0, 12);
  expect(code).toContain('function trackMistake');
  expect(TOTALS_LAYOUT, `Set TOTALS_LAYOUT in src/progress/totals.ts to '${hash}'`).toBe(hash);
});
