import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root.mjs';

/** Adobe's predefined character maps, as PDF.js packs them. Nothing else of this package is used. */
const FOLDER = path.join(ROOT, 'node_modules/pdfjs-dist/cmaps');

/**
 * The maps as one JSON text, in base64 by file name, and Adobe's licence for them.
 * @returns {{ pack: string, notice: string }}
 */
export function characterMaps() {
  const names = fs.readdirSync(FOLDER).filter((name) => name.endsWith('.bcmap'));
  const maps = names.sort().map((name) => [name, fs.readFileSync(path.join(FOLDER, name), 'base64')]);
  const licence = fs.readFileSync(path.join(FOLDER, 'LICENSE'), 'utf8').trim();
  return {
    pack: JSON.stringify(Object.fromEntries(maps)),
    notice: `Adobe's character maps, from pdfjs-dist (BSD-3-Clause)\n\n${licence}`,
  };
}
