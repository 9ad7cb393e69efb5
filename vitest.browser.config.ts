import { defineConfig } from 'vitest/config';
import unit from './vitest.config.ts';

export default defineConfig({
  ...unit,
  test: { ...unit.test, include: ['test/browser/*.test.ts'], exclude: [], fileParallelism: false },
});
