import { readFileSync, statSync } from 'node:fs';
import { delimiter, join, relative, sep } from 'node:path';
import { quoted } from '../core/command-line.ts';
import { VERSION } from '../core/version.ts';
import { nearestVault } from '../disk/find.ts';

interface Start {
  script: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** How to run this program from here, where `lstack` may not be on the PATH. */
export function ownName({ script, cwd, env }: Start): string {
  return isOnPath(env) ? 'lstack' : `node ${quoted(shortestPath(script, cwd).replaceAll(sep, '/'))}`;
}

function shortestPath(script: string, cwd: string): string {
  const paths = [...vaultsCopy(cwd), script].flatMap((path) => [relative(cwd, path), path]);
  return paths.reduce((shortest, path) => (path.length < shortest.length ? path : shortest));
}

/** Only of this version: another may lack the command, and could not upgrade itself. */
function vaultsCopy(cwd: string): string[] {
  const root = nearestVault(cwd);
  if (root === null) return [];
  const script = join(root, '.lstack/lstack.mjs');
  try {
    return isFile(script) && readFileSync(join(root, '.lstack/VERSION'), 'utf8').trim() === VERSION ? [script] : [];
  } catch {
    return [];
  }
}

function isOnPath({ PATH = '' }: NodeJS.ProcessEnv): boolean {
  const names = process.platform === 'win32' ? ['lstack.cmd', 'lstack.exe'] : ['lstack'];
  return PATH.split(delimiter).some((folder) => names.some((name) => isFile(join(folder, name))));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
