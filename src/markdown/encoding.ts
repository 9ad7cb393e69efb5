import { Buffer, isUtf8 } from 'node:buffer';
import { LstackError } from '../core/errors.ts';

export interface Encoding {
  charset: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  bom: boolean;
  /** Some bytes meant nothing in this charset, so writing the text back would lose them. */
  damaged?: true;
}

export interface Decoded {
  /** Without the byte order mark. */
  text: string;
  encoding: Encoding;
}

const UTF8: Encoding = { charset: 'utf-8', bom: false };
const BOM = '\uFEFF';
const SNIFFED_BYTES = 64;

/** Bytes 0x80 to 0x9F. Elsewhere Windows-1252 is Latin-1, which some Node versions' TextDecoder takes it for. */
const WINDOWS_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ';

export function decode(bytes: Uint8Array): Decoded {
  const buffer = Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer[0] === 0xff && buffer[1] === 0xfe) return decodeUtf16(buffer, 'utf-16le', true);
  if (buffer[0] === 0xfe && buffer[1] === 0xff) return decodeUtf16(buffer, 'utf-16be', true);
  const unmarked = unmarkedUtf16(buffer);
  if (unmarked !== null) return decodeUtf16(buffer, unmarked, false);
  const bom = buffer[0] === 0xef && buffer[1] === 0xbb && buffer[2] === 0xbf;
  const text = buffer.toString('utf8', bom ? 3 : 0);
  if (!text.includes('\uFFFD') || isUtf8(buffer)) return { text, encoding: bom ? { ...UTF8, bom } : UTF8 };
  if (bom || isMostlyUtf8(text)) return { text, encoding: { ...UTF8, bom, damaged: true } };
  const legacy = buffer.toString('latin1').replace(/[\x80-\x9F]/g, (c) => WINDOWS_HIGH.charAt(c.charCodeAt(0) - 0x80));
  return { text: legacy, encoding: { charset: 'windows-1252', bom: false } };
}

/** The inverse of `decode`, byte for byte. */
export function encode(text: string, { charset, bom, damaged }: Encoding): Uint8Array {
  if (damaged) {
    const problem = `The file holds bytes that are not valid ${charset.toUpperCase()}, and a write would lose them`;
    throw new LstackError('refused', `${problem}. Check it in an editor and save it as UTF-8.`);
  }
  if (charset === 'windows-1252') return Buffer.from(text.replace(/[^\0-\x7F\xA0-\xFF]/gu, windowsByte), 'latin1');
  const marked = bom ? BOM + text : text;
  if (charset === 'utf-8') return Buffer.from(marked, 'utf8');
  const units = Buffer.from(marked, 'utf16le');
  return charset === 'utf-16be' ? units.swap16() : units;
}

function decodeUtf16(buffer: Buffer, charset: 'utf-16le' | 'utf-16be', bom: boolean): Decoded {
  const odd = buffer.length % 2;
  const units = buffer.subarray(bom ? 2 : 0, buffer.length - odd);
  const text = (charset === 'utf-16be' ? Buffer.from(units).swap16() : units).toString('utf16le');
  return { text, encoding: odd ? { charset, bom, damaged: true } : { charset, bom } };
}

/** A note begins with an ASCII character such as `-` or `#`, which UTF-16 pads with a zero on one side. */
function unmarkedUtf16(buffer: Buffer): 'utf-16le' | 'utf-16be' | null {
  if ((buffer[0] === 0) === (buffer[1] === 0) || buffer.length % 2 === 1) return null;
  const padded = buffer[0] === 0 ? 0 : 1;
  const zeros = buffer.subarray(0, SNIFFED_BYTES).filter((byte, at) => byte === 0 && at % 2 === padded).length;
  if (zeros < 2) return null;
  return padded === 0 ? 'utf-16be' : 'utf-16le';
}

/** Legacy text almost never forms valid UTF-8 by chance, so a few bad bytes among many good ones are damage. */
function isMostlyUtf8(text: string): boolean {
  let balance = 0;
  for (let at = 0; at < text.length; at += 1) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) balance += code === 0xfffd ? -1 : 1;
  }
  return balance > 0;
}

function windowsByte(character: string): string {
  const at = WINDOWS_HIGH.indexOf(character);
  if (at >= 0) return String.fromCharCode(0x80 + at);
  const problem = `The file is saved as Windows-1252, which has no "${character}"`;
  throw new LstackError('refused', `${problem}. Save it as UTF-8 and try again.`);
}
