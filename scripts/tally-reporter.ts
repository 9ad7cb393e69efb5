import type { Reporter, TestModule } from 'vitest/node';

/** Ends a run with one plain line. A file that does not load, a failed hook and a stray error each count as failed. */
export class TallyReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[], strayErrors: readonly unknown[]): void {
    let passed = 0;
    let failed = strayErrors.length;
    for (const file of modules) {
      passed += [...file.children.allTests('passed')].length;
      failed += [...file.children.allTests('failed')].length;
      failed += [file, ...file.children.allSuites()].filter((suite) => suite.errors().length > 0).length;
    }
    console.log(`${passed} passed, ${failed} failed`);
  }
}
