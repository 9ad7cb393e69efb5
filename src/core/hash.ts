const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';

/**
 * 53 bits as 11 characters of base 36, from the UTF-16 code units of the text (the public-domain cyrb53 mix). Evidence
 * keeps these hashes for ever, so the result must never change. The hash is no defence against forgery.
 */
export function hashText(text: string): string {
  let low = 0xdeadbeef;
  let high = 0x41c6ce57;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 2654435761);
    high = Math.imul(high ^ unit, 1597334677);
  }
  low = Math.imul(low ^ (low >>> 16), 2246822507) ^ Math.imul(high ^ (high >>> 13), 3266489909);
  high = Math.imul(high ^ (high >>> 16), 2246822507) ^ Math.imul(low ^ (low >>> 13), 3266489909);
  return base36(high & 0x7fffff, 5) + base36(low >>> 2, 6);
}

/** Several times faster than `toString(36)`, which shows when every card of a vault is hashed. */
function base36(value: number, length: number): string {
  let digits = '';
  for (let rest = value; digits.length < length; rest = (rest / 36) | 0) digits = DIGITS.charAt(rest % 36) + digits;
  return digits;
}

/** A checksum that is quick enough for megabytes, to notice a damaged cache. */
export function checksumOf(bytes: Uint8Array): number {
  // Only a multiple of four can begin an Int32Array, which a cold engine reads a third sooner than a DataView.
  const { buffer, byteOffset, length } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const words = new Int32Array(buffer, byteOffset, length >> 2);
  return mixedInto(mixedInto(length, words), Int32Array.from(bytes.subarray(words.byteLength))) >>> 0;
}

function mixedInto(start: number, words: Int32Array): number {
  let sum = start;
  for (let at = 0; at < words.length; at++) sum = Math.imul(sum ^ (words[at] ?? 0), 2654435761) ^ (sum >>> 15);
  return sum;
}
