import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root.mjs';

const COURSE = ['lstack.yaml', 'MISSION.md', 'kb', 'sources', 'problems', 'assets', 'log'];
/** What studying in this vault leaves behind. */
const NOT_COURSE =
  /^(?:log\/evidence\/|problems\/attempts\/|kb\/(?:index|today|graph|glossary|analogies|heuristics)\.md$)/;

/**
 * Adds install.json, which holds all that `init` and `upgrade` hand out, so that any copy of lib/ can set up a vault.
 * @param {ReadonlyMap<string, string>} lib
 * @returns {Map<string, string>}
 */
export function withInstallFiles(lib) {
  const besideLib = fs.readdirSync(path.join(ROOT, '.lstack')).filter((name) => name.endsWith('.md'));
  const shipped = {
    lib: [...lib.keys(), 'install.json'].sort(),
    program: packed(['lstack.mjs', 'VERSION', ...besideLib.sort()], readerIn('.lstack')),
    skills: packed(filesIn('skills'), readerIn('skills')),
    templates: packed(['mission.md', 'tutor.md'], readerIn('templates')),
    example: course(),
  };
  return new Map(lib).set('install.json', `${JSON.stringify(shipped, null, 1)}\n`);
}

/**
 * As committed, since someone may have studied in this clone. A download without git has only its files.
 * @returns {Record<string, string>}
 */
function course() {
  const isCourse = (/** @type {string} */ file) => file !== '' && !NOT_COURSE.test(file);
  const committed = git('ls-tree', '-r', '-z', '--name-only', 'HEAD', '--', ...COURSE)?.toString();
  if (!committed) return packed(COURSE.flatMap(withFilesUnder).filter(isCourse), readerIn('.'));
  const changed = git('diff-index', '--relative', '-z', '--name-only', 'HEAD', '--', ...COURSE)?.toString();
  return packed(committed.split('\0').filter(isCourse), (file) => {
    const pristine = changed?.split('\0').includes(file) ? git('show', `HEAD:./${file}`) : null;
    return pristine ?? readerIn('.')(file);
  });
}

/**
 * @param {...string} args
 * @returns {Buffer | null} Null where there is no git, or no repository.
 */
function git(...args) {
  const { status, stdout } = spawnSync('git', args, { cwd: ROOT });
  return status === 0 ? stdout : null;
}

/**
 * @param {string} name
 * @returns {string[]}
 */
function withFilesUnder(name) {
  const stats = fs.statSync(path.join(ROOT, name), { throwIfNoEntry: false });
  if (!stats) return [];
  return stats.isFile() ? [name] : filesIn(name).map((file) => `${name}/${file}`);
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesIn(folder) {
  return fs
    .readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => !path.basename(file).startsWith('.') && fs.statSync(path.join(ROOT, folder, file)).isFile())
    .map((file) => file.replaceAll(path.sep, '/'))
    .sort();
}

/**
 * @param {string} folder
 * @returns {(file: string) => Buffer}
 */
function readerIn(folder) {
  return (file) => fs.readFileSync(path.join(ROOT, folder, file));
}

/**
 * Base64 carries pictures too, and keeps the course's answers out of an agent's search of the vault.
 * @param {string[]} files
 * @param {(file: string) => Buffer} read
 * @returns {Record<string, string>}
 */
function packed(files, read) {
  return Object.fromEntries(files.map((file) => [file, read(file).toString('base64')]));
}
