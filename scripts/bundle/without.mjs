import fs from 'node:fs';

/**
 * Takes a branch that lstack never reaches out of a package, where the bundle could not hold it.
 * @param {RegExp} file
 * @param {RegExp} code Fails the build once the package no longer has this.
 * @param {string} replacement
 * @returns {import('esbuild').Plugin}
 */
export function without(file, code, replacement) {
  return {
    name: 'without',
    setup(build) {
      build.onLoad({ filter: file }, ({ path }) => {
        const text = fs.readFileSync(path, 'utf8');
        const contents = text.replace(code, replacement);
        return contents === text ? { errors: [{ text: `${path} no longer has ${code}` }] } : { contents };
      });
    },
  };
}

/** zip.js can load a codec from any address. lstack registers none. */
export const noZipCodecs = without(/zip\.js[\\/]lib[\\/]core[\\/]codec-registry\.js$/, /await import\(/, '(');
