#!/usr/bin/env node
const OLDEST_NODE = 20;

/**
 * @param {string} message
 * @returns {void}
 */
function refuse(message) {
  if (process.argv.includes('--json')) console.log(JSON.stringify({ error: { code: 'usage', message } }));
  else console.error(message);
  process.exitCode = 2;
}

if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
  refuse(`lstack needs Node ${OLDEST_NODE} or later, and this is ${process.version}. Get it from https://nodejs.org.`);
} else {
  // getBuiltinModule (Node 20.16) is the quicker way.
  const { createRequire } = process.getBuiltinModule?.('node:module') ?? (await import('node:module'));
  try {
    createRequire(import.meta.url)('./lib/bin.cjs');
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && /^(?:MODULE_NOT_FOUND|ENOENT)$/.test(`${error.code}`)))
      throw error;
    refuse(
      '.lstack/lib/ is missing or incomplete. In a clone of lstack, run `npm start` to build it; ' +
        'in your own vault, run `lstack upgrade` from an installed lstack.',
    );
  }
}
