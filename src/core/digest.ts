import { platform } from './platform.ts';

/** SHA-256, in hexadecimal. Proposals, undo records and names of files keep these, so the result must never change. */
export function hashOf(content: Uint8Array | string): string {
  return platform.sha256(content);
}
