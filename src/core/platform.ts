import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';

interface Platform {
  /** In hexadecimal. Text is hashed as UTF-8. */
  sha256(content: Uint8Array | string): string;
  /** Decides how a suggested command is quoted. */
  isWindows: boolean;
}

/** Defaults that work anywhere. A host may replace them once, before its first action. */
export const platform: Platform = { sha256: (content) => bytesToHex(sha256(content)), isWindows: false };
