import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';

interface Platform {
  /** In hexadecimal. Text is hashed as UTF-8. */
  sha256(content: Uint8Array | string): string;
  areSameBytes(a: Uint8Array, b: Uint8Array): boolean;
  /** Decides how a suggested command is quoted. */
  isWindows: boolean;
  /** The memory that JavaScript may use, which decides how large a table can be imported. */
  heapBytes(): number;
  /** From now on, collects garbage sooner, at some cost in time. */
  saveMemory(): void;
  /** One of Adobe's character maps for PDFs, by its file name in PDF.js. Null if the host has no such map. */
  characterMap(name: string): Promise<Uint8Array | null>;
}

/** Defaults that work anywhere. A host that has quicker or better ones may put those in their place, before its first action. */
export const platform: Platform = {
  sha256: (content) => bytesToHex(sha256(content)),
  areSameBytes: (a, b) => a.length === b.length && a.every((byte, at) => byte === b[at]),
  isWindows: false,
  heapBytes: () => 512 * 2 ** 20,
  saveMemory: () => undefined,
  characterMap: async () => null,
};
