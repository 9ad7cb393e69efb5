import path from 'node:path';
import { parseArgs } from 'node:util';
import { bundle } from './bundle/bundle.mjs';
import { withInstallFiles } from './bundle/install-files.mjs';
import { publish } from './bundle/publish.mjs';
import { ROOT } from './root.mjs';

/** A command that started on the previous bundle may still load its chunks for this long. */
const GRACE_MS = 10 * 60 * 1000;

const { values } = parseArgs({ options: { clean: { type: 'boolean' } } });

try {
  const files = withInstallFiles(await bundle(path.join(ROOT, 'src/cli/bin.ts')));
  publish(path.join(ROOT, '.lstack/lib'), files, values.clean ? null : GRACE_MS);
} catch (error) {
  // esbuild has already printed its own errors, with their source lines.
  if (!(error instanceof Error && 'errors' in error)) throw error;
  process.exitCode = 1;
}
