import fs from 'node:fs';
import path from 'node:path';

const ENTRY = 'bin.cjs';

/**
 * Replaces the bundle in a folder while commands may be running from it: the chunks land first,
 * then the entry that names them, and only then do unused chunks go.
 * @param {string} folder
 * @param {ReadonlyMap<string, string>} files
 * @param {number | null} graceMs How long a file outlives the last build that used it; null for not at all.
 * @returns {void}
 */
export function publish(folder, files, graceMs) {
  fs.mkdirSync(folder, { recursive: true });
  const entryLast = [...files].sort(([a], [b]) => Number(a === ENTRY) - Number(b === ENTRY));
  for (const [name, text] of entryLast) replace(path.join(folder, name), text);

  for (const name of fs.readdirSync(folder)) {
    const file = path.join(folder, name);
    if (files.has(name) || (graceMs !== null && ageMs(file) < graceMs)) continue;
    fs.rmSync(file, { force: true, recursive: true });
  }
}

/**
 * Unchanged chunks are written too, so that a file's age is the time since a build last used it.
 * @param {string} file
 * @param {string} text
 * @returns {void}
 */
function replace(file, text) {
  const draft = `${file}.${process.pid}.tmp`;
  fs.writeFileSync(draft, text);
  fs.renameSync(draft, file);
}

/**
 * @param {string} file
 * @returns {number} 0 if another build has just moved or removed it.
 */
function ageMs(file) {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return stats ? Date.now() - stats.mtimeMs : 0;
}
