import { hashOf } from '../core/digest.ts';
import { decodeForeign, decodeOrRefuse, encodeLike, nulFault } from '../markdown/encoding.ts';
import { changedLines } from './preview.ts';
import type { FileChange, Part, Write } from './proposal.ts';

/** Text is shown whole; of bytes, such as a picture, only the size. */
export function createFile(path: string, content: string | Uint8Array): Part {
  if (typeof content === 'string') {
    return partOf({ path, before: null, after: new TextEncoder().encode(content) }, { kind: 'create', text: content });
  }
  return partOf({ path, before: null, after: content }, { kind: 'create', notes: [`${content.length} bytes.`] });
}

/** `bytes` is the file as it is now. It keeps its encoding. */
export function replaceFile(path: string, bytes: Uint8Array, newText: string): Part {
  const text = decodeOrRefuse(path, bytes);
  const write = { path, before: hashOf(bytes), after: encodeLike(bytes, newText) };
  return partOf(write, { kind: 'edit', body: changedLines(text, newText) });
}

/** Saves a file that is in an older encoding as UTF-8. Null if the file is not text in that encoding either. */
export function convertFile(path: string, bytes: Uint8Array, encoding: string | undefined): Part | null {
  const { text, assumed } = decodeForeign(bytes, encoding);
  if (nulFault(text) !== null) return null;
  const write = { path, before: hashOf(bytes), after: new TextEncoder().encode(text) };
  return partOf(write, { kind: 'edit', notes: [`Converted to UTF-8. ${assumed ?? ''}`] });
}

function partOf(write: Write, shown: Pick<FileChange, 'kind'> & Partial<FileChange>): Part {
  const change = { path: write.path, fields: [], body: [], notes: [], ...shown };
  return { key: write.path, writes: [write], changes: [change], events: [] };
}
