import { hashOf } from './digest.ts';

/** A file's bytes, read only when they are wanted, so that gigabytes of media pass through memory one file at a time. */
export interface Deferred {
  /** In bytes. */
  length: number;
  hash: string;
  /** Reads the bytes anew at each call. Throws if they no longer have `hash`. */
  read: () => Uint8Array;
  /** A file in the state folder that holds the bytes. A store may share that file instead of copying it. */
  keptAt?: string;
}

export type Content = Uint8Array | Deferred;

/** `changed` makes the error for bytes that are gone, or are not those of `hash`. */
export function deferred(length: number, hash: string, load: () => Uint8Array | null, changed: () => Error): Deferred {
  const read = (): Uint8Array => {
    const bytes = load();
    if (bytes === null || hashOf(bytes) !== hash) throw changed();
    return bytes;
  };
  return { length, hash, read };
}

export function isDeferred(content: Content | null): content is Deferred {
  return content !== null && 'hash' in content;
}

export function bytesOf(content: Content): Uint8Array {
  return isDeferred(content) ? content.read() : content;
}

export function hashOfContent(content: Content): string {
  return isDeferred(content) ? content.hash : hashOf(content);
}
