import { runNode, setUp } from './set-up.mjs';

setUp();
runNode('node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2));
