import { readFileSync, statSync } from 'node:fs';
import { delimiter, join, relative, sep } from 'node:path';
import { quoted } from '../actions/command-line.ts';
import { vaultAround } from '../actions/setup/locate.ts';
import { VERSION } from '../core/version.ts';

/** `lstack` where it begins a command: after a backtick, a colour, a bracket, a colon or an indent. */
const COMMAND = /(?<=`|\p{Cc}\[\d+m|\(|: |：|^ {2})lstack(?= (?:--)?[a-z]| {2})/gu;
/** A preview has to show what will be written, in these lines and in the fence around a new file. */
const CHANGED_LINE = /^(?:\s|\p{Cc}\[\d+m)*[-+]/u;

interface Start {
  script: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Spells each command in a text for people so that it runs here, where `lstack` may not be on the PATH. */
export function withOwnName(text: string, { script, cwd, env }: Start): string {
  if (!text.includes('lstack ') || isOnPath(env)) return text;
  const name = `node ${quoted(shortestPath(script, cwd).replaceAll(sep, '/'))}`;
  let fence = '';
  const respelt = (line: string): string => {
    if (fence === '' ? /^`{3,}$/.test(line) : line === fence) fence = fence === '' ? line : '';
    return fence !== '' || !line.includes('lstack ') || CHANGED_LINE.test(line)
      ? line
      : line.replace(COMMAND, () => name);
  };
  return text.split('\n').map(respelt).join('\n');
}

function shortestPath(script: string, cwd: string): string {
  const paths = [...vaultsCopy(cwd), script].flatMap((path) => [relative(cwd, path), path]);
  return paths.reduce((shortest, path) => (path.length < shortest.length ? path : shortest));
}

/** Only of this version: another may lack the command, and could not upgrade itself. */
function vaultsCopy(cwd: string): string[] {
  const root = vaultAround(cwd);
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
