import fs from 'node:fs';
import { join } from 'node:path';
import { checksumOf, hashText } from '../core/hash.ts';
import { attempt, ifWritable } from './disk.ts';
import { STATE_FOLDER } from './guard.ts';
import { writeFile } from './write/file.ts';

const HEAD_BYTES = 64;

/** Null if there is none, if it is damaged, or if it was saved under another `key` or by another build. */
export function loadCache(root: string, name: string, key = ''): Uint8Array | null {
  let bytes: Uint8Array = new Uint8Array();
  attempt(() => {
    bytes = fs.readFileSync(join(root, STATE_FOLDER, name));
  });
  const content = bytes.subarray(HEAD_BYTES);
  return new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)) === headOf(content, key) ? content : null;
}

/** A vault that cannot be written to does without. */
export function saveCache(root: string, name: string, content: Uint8Array, key = ''): void {
  const bytes = new Uint8Array(HEAD_BYTES + content.length);
  new TextEncoder().encodeInto(headOf(content, key), bytes);
  bytes.set(content, HEAD_BYTES);
  ifWritable(() => writeFile(root, `${STATE_FOLDER}/${name}`, bytes));
}

function headOf(content: Uint8Array, key: string): string {
  return `${`${hashText(SOURCE_HASH + key)} ${checksumOf(content)}`.padEnd(HEAD_BYTES - 1)}\n`;
}
