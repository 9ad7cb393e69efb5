import { AGENT_FOLDERS, linkSkills } from './link-skills.mjs';
import { ROOT } from './root.mjs';
import { runNode, setUp } from './set-up.mjs';

const LSTACK = '.lstack/lstack.mjs';

setUp();
runNode(LSTACK, 'build');
console.log();
runNode(LSTACK, 'due');
linkSkills(ROOT);

console.log(`
The skills are in ${AGENT_FOLDERS.join(' and ')}. To start a quiz:
  in a coding agent opened here   /quiz binary-search
  in this terminal                node ${LSTACK} quiz binary-search`);
