import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { TallyReporter } from './scripts/tally-reporter.ts';

/** Only a hang should run out of time, however busy the machine is. */
const TIMEOUT_MS = 120_000;

export default defineConfig({
  define: { LIB_PATH: JSON.stringify(fileURLToPath(new URL('.lstack/lib', import.meta.url))) },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**'],
    env: { TZ: 'UTC' },
    setupFiles: ['scripts/seed-tests.ts'],
    testTimeout: TIMEOUT_MS,
    hookTimeout: TIMEOUT_MS,
    reporters: ['default', new TallyReporter()],
  },
});
