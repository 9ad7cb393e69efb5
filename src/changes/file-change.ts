import { hashOf } from '../core/digest.ts';
import { decode, encode } from '../markdown/encoding.ts';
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
  const { text, encoding } = decode(bytes);
  const write = { path, before: hashOf(bytes), after: encode(path, newText, encoding) };
  return partOf(write, { kind: 'edit', body: changedLines(text, newText) });
}

export function deleteFile(path: string, bytes: Uint8Array): Part {
  return partOf({ path, before: hashOf(bytes), after: null }, { kind: 'delete' });
}

function partOf(write: Write, shown: Pick<FileChange, 'kind'> & Partial<FileChange>): Part {
  const change = { path: write.path, fields: [], body: [], notes: [], ...shown };
  return { key: write.path, writes: [write], changes: [change], events: [] };
}
