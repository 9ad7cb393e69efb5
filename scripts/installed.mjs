import fs from 'node:fs';
import path from 'node:path';

/** @typedef {Record<string, {version?: string, optional?: boolean}>} Packages */

/**
 * Whether node_modules holds what the lock asks for. It compares versions, as git moves a file's date at will.
 * @param {string} root
 * @returns {boolean}
 */
export function isInstalled(root) {
  const record = path.join(root, 'node_modules/.package-lock.json');
  if (!fs.existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(path.join(root, 'package-lock.json'))).every(([folder, wanted]) => {
    const found = installed[folder];
    // The lock also lists the project itself, under '', and the binaries of other systems, as optional.
    return found ? found.version === wanted.version : folder === '' || wanted.optional === true;
  });
}

/**
 * @param {string} lock
 * @returns {Packages}
 */
function packagesIn(lock) {
  return JSON.parse(fs.readFileSync(lock, 'utf8')).packages;
}
