// This runs before anything is installed, so it may import no package.
import { spawnSync } from 'node:child_process';
import { isInstalled } from './installed.mjs';
import { ROOT } from './root.mjs';

/** @type {import('node:child_process').SpawnSyncOptions} */
const IN_CHECKOUT = { cwd: ROOT, stdio: 'inherit' };

/**
 * Takes a fresh clone to a built program.
 * @returns {void}
 */
export function setUp() {
  if (!isInstalled(ROOT)) {
    console.error('Installing the packages that build lstack...');
    // On Windows npm is a .cmd file, which only a shell can start.
    stopOnFailure(
      spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { ...IN_CHECKOUT, shell: true }),
    );
  }
  runNode('scripts/build.mjs');
}

/**
 * Runs a script of the checkout; if it fails, this process ends with its exit code.
 * @param {string} script
 * @param {...string} args
 * @returns {void}
 */
export function runNode(script, ...args) {
  stopOnFailure(spawnSync(process.execPath, [script, ...args], IN_CHECKOUT));
}

/**
 * @param {{status: number | null, error?: Error}} result
 * @returns {void}
 */
function stopOnFailure({ status, error }) {
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}
