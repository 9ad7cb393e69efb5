import { Buffer, isUtf8 } from 'node:buffer';
import { LstackError } from '../core/errors.ts';
import { guessCharset, type LegacyCharset, readLegacy, writeLegacy } from './legacy-charsets.ts';

interface Encoding {
  charset: 'utf-8' | 'utf-16le' | 'utf-16be' | LegacyCharset;
  bom: boolean;
  /** Some bytes meant nothing in this charset, so writing the text back would lose them. */
  damaged?: true;
}

interface Decoded {
  /** Without the byte order mark. */
  text: string;
  encoding: Encoding;
}

const UTF8: Encoding = { charset: 'utf-8', bom: false };
const BOM = '\uFEFF';
const SNIFFED_BYTES = 64;

export function decode(bytes: Uint8Array): Decoded {
  const buffer = Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer[0] === 0xff && buffer[1] === 0xfe) return decodeUtf16(buffer, 'utf-16le', true);
  if (buffer[0] === 0xfe && buffer[1] === 0xff) return decodeUtf16(buffer, 'utf-16be', true);
  const unmarked = unmarkedUtf16(buffer);
  if (unmarked !== null) return decodeUtf16(buffer, unmarked, false);
  const bom = buffer[0] === 0xef && buffer[1] === 0xbb && buffer[2] === 0xbf;
  const text = buffer.toString('utf8', bom ? 3 : 0);
  if (!text.includes('\uFFFD') || isUtf8(buffer)) return { text, encoding: bom ? { ...UTF8, bom } : UTF8 };
  const charset = bom || isMostlyUtf8(text) ? null : guessCharset(buffer);
  if (charset === null) return { text, encoding: { ...UTF8, bom, damaged: true } };
  const legacy = readLegacy(buffer, charset);
  const written = writeLegacy(legacy, charset);
  const isExact = typeof written !== 'string' && written.equals(buffer);
  return { text: legacy, encoding: isExact ? { charset, bom } : { charset, bom, damaged: true } };
}

/** The inverse of `decode`, byte for byte. `path` names the file in a refusal. */
export function encode(path: string, text: string, { charset, bom, damaged }: Encoding): Uint8Array {
  const name = charset.toUpperCase();
  if (damaged) {
    const problem = `${path} holds bytes that cannot be written back as ${name}, so a write would lose them`;
    throw new LstackError('refused', `${problem}. Check it in an editor and save it as UTF-8.`);
  }
  const marked = bom ? BOM + text : text;
  if (charset === 'utf-8') return Buffer.from(marked, 'utf8');
  if (charset === 'utf-16le') return Buffer.from(marked, 'utf16le');
  if (charset === 'utf-16be') return Buffer.from(marked, 'utf16le').swap16();
  const written = writeLegacy(text, charset);
  if (typeof written !== 'string') return written;
  const problem = `${path} is saved as ${name}, which has no "${written}"`;
  throw new LstackError('refused', `${problem}. Save it as UTF-8 and try again.`);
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
