import { Buffer } from 'node:buffer';
import { detect } from 'chardetng-wasm';
import { LstackError } from '../core/errors.ts';

const BYTE_ORDER_MARK = '\uFEFF';
const SAMPLE_WORDS = 4;

/** Follows the name of a file in a finding. */
export const NOT_TEXT =
  'the file is not valid UTF-8 text; expected UTF-8, which `lstack lint --fix` offers to convert it to';

/** A file is UTF-8 unless its byte order mark says UTF-16. */
function charsetOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** Without its mark, UTF-16 can pass for UTF-8 that is full of zeros. The detector does not know it either. */
function unmarkedUtf16([first, second]: Uint8Array): string | null {
  return second === 0 ? 'utf-16le' : first === 0 ? 'utf-16be' : null;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Without the byte order mark. Null if the bytes are not valid text. */
export function decode(bytes: Uint8Array): string | null {
  if (unmarkedUtf16(bytes) !== null) return null;
  const charset = charsetOf(bytes);
  try {
    return (charset === 'utf-8' ? utf8 : new TextDecoder(charset, { fatal: true })).decode(bytes);
  } catch {
    return null;
  }
}

/** For text that is only looked at and never written back. What is not valid shows as U+FFFD. */
export function decodeLoosely(bytes: Uint8Array): string {
  return new TextDecoder(charsetOf(bytes)).decode(bytes);
}

/** For a file that is about to be changed. */
export function decodeOrRefuse(path: string, bytes: Uint8Array): string {
  const text = decode(bytes);
  if (text === null) throw new LstackError('unreadable', `${path}: ${NOT_TEXT}.`);
  return text;
}

/** New text for a file, with the encoding and byte order mark of its `old` bytes. */
export function encodeLike(old: Uint8Array, text: string): Uint8Array {
  const charset = charsetOf(old);
  if (charset === 'utf-8')
    return Buffer.from(old[0] === 0xef && old[1] === 0xbb && old[2] === 0xbf ? BYTE_ORDER_MARK + text : text);
  const units = Buffer.from(BYTE_ORDER_MARK + text, 'utf16le');
  return charset === 'utf-16be' ? units.swap16() : units;
}

export interface ForeignText {
  text: string;
  /** For the learner: which encoding was taken, and some words as it reads them. Null if the file left no doubt. */
  assumed: string | null;
}

/** Text that may be in an older encoding: the one that the learner `named`, or else the one that a detector names. */
export function decodeForeign(bytes: Uint8Array, named?: string): ForeignText {
  const plain = named === undefined ? decode(bytes) : null;
  if (plain !== null) return { text: plain, assumed: null };
  const charset = named ?? unmarkedUtf16(bytes) ?? detect(bytes);
  // Unless it streams, Node 20 reads windows-1252 as Latin-1 and loses its quotes and its euro sign.
  const decoder = decoderFor(charset);
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  const words = new Set(text.match(/[A-Za-z]{0,12}\P{ASCII}[\p{L}\p{M}]{0,12}/gu));
  const sample = [...words].slice(0, SAMPLE_WORDS).join(', ');
  const way = 'If that is garbled, name the right encoding with --encoding, such as windows-1250';
  return { text, assumed: `It was read as ${charset.toLowerCase()}${sample && `: ${sample}`}. ${way}.` };
}

function decoderFor(charset: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(charset);
  } catch {
    const known = 'utf-8, utf-16le, windows-1250, koi8-r, macintosh, gbk or shift_jis';
    throw new LstackError('usage', `"${charset}" is no encoding that lstack knows. Name one such as ${known}.`);
  }
}
