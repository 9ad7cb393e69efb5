// @ts-check
// The floor: reads each node, or each evidence file, under the given folder once.
import { readdirSync, readFileSync } from 'node:fs';

/** The name of every generated node ends in a number, which leaves out the views beside them. */
const WANTED = /\d\.md$|\.jsonl$/;

/** @type {(folder: string) => void} */
function readAll(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) readAll(path);
    else if (WANTED.test(entry.name)) readFileSync(path, 'utf8');
  }
}

readAll(process.argv[2] ?? '.');
