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
  // Node 22 and later keep compiled code in the system's temporary folder, and carry on if they cannot.
  process.getBuiltinModule?.('node:module').enableCompileCache?.();
  import('./lib/bin.mjs').catch((error) => {
    if (error?.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    refuse(
      '.lstack/lib/ is missing or incomplete. In a clone of lstack, run `npm start` to build it; ' +
        'in your own vault, run `lstack upgrade` from an installed lstack.',
    );
  });
}
