import { isAscii } from 'node:buffer';
import type { UnreadableNode } from '../core/node.ts';
import { decode } from '../markdown/encoding.ts';
import { nodeBytes } from './node-file.ts';

/** Node keeps a text of over a megabyte outside the heap, where the garbage collector does not copy it. */
const BATCH_BYTES = 1_200_000;
const LONGEST_IN_A_BATCH = 100_000;

/**
 * The text of each file, in their order. Never throws: one bad file must not stop the rest of the vault.
 * Files in plain ASCII are decoded many at a time, and each gets a slice of that text.
 */
export function nodeTexts(root: string, paths: readonly string[]): (string | UnreadableNode)[] {
  const texts: (string | UnreadableNode)[] = [];
  const batch = Buffer.allocUnsafeSlow(BATCH_BYTES);
  const waiting: { place: number; start: number; end: number }[] = [];
  let used = 0;
  const decodeBatch = (): void => {
    const text = batch.toString('latin1', 0, used);
    for (const { place, start, end } of waiting.splice(0)) texts[place] = text.slice(start, end);
    used = 0;
  };
  for (const path of paths) {
    const bytes = nodeBytes(root, path);
    if (!(bytes instanceof Uint8Array)) texts.push(bytes);
    else if (!isPlain(bytes)) texts.push(decode(bytes).text);
    else {
      if (used + bytes.length > BATCH_BYTES) decodeBatch();
      batch.set(bytes, used);
      waiting.push({ place: texts.push('') - 1, start: used, end: used + bytes.length });
      used += bytes.length;
    }
  }
  decodeBatch();
  return texts;
}

/** A zero at the start is a sign of UTF-16. */
function isPlain(bytes: Uint8Array): boolean {
  return bytes.length <= LONGEST_IN_A_BATCH && bytes[0] !== 0 && bytes[1] !== 0 && isAscii(bytes);
}
