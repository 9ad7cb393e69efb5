import { LstackError } from '../../../core/errors.ts';
import { decode } from '../../../markdown/encoding.ts';
import type { Source } from '../../format.ts';
import { loneBytes } from '../../source-files.ts';
import { betterCharset, textIn } from './charsets.ts';

/** More than this, and the file is binary. */
const STRAY_NULS = 3;
const SAMPLE_WORDS = 4;
const LOST = '\uFFFD';

export const LOST_CHARACTERS =
  'its characters are in an unknown encoding. Save the file as UTF-8, or name it with --encoding';

interface TableText {
  text: string;
  /** Which encoding was guessed, if one was. */
  assumed: string[];
}

/** With line feeds only. */
export function tableText(source: Source, encoding: string | undefined): TableText {
  const bytes = loneBytes(source);
  if (bytes === null) throw new LstackError('usage', `${source.name} is not a file. Name the table itself.`);
  const { text, assumed } = encoding === undefined ? guessed(bytes) : named(bytes, encoding);
  if (text.split('\0', STRAY_NULS + 2).length > STRAY_NULS + 1) {
    throw new LstackError('unreadable', `${source.name} is not text. If it is a workbook, save it as "CSV UTF-8".`);
  }
  return { text: text.replaceAll('\0', '').replace(/\r\n?/g, '\n'), assumed };
}

export function hasLostCharacters(cells: readonly string[]): boolean {
  return cells.some((cell) => cell.includes(LOST));
}

function guessed(bytes: Uint8Array): TableText {
  const { text, encoding } = decode(bytes);
  // An East Asian charset that loses characters was a wrong guess.
  const isUnknown = text.includes(LOST) && encoding.damaged === true && !encoding.bom;
  const looksWestern = encoding.charset === 'windows-1252';
  const isLegacy = looksWestern || isUnknown;
  const better = isLegacy ? betterCharset(bytes, looksWestern) : null;
  const charset = better ?? encoding.charset;
  if (charset.startsWith('utf-')) return { text, assumed: [] };
  const read = better === null ? text : textIn(bytes, better);
  const words = new Set(read.match(/[A-Za-z]{0,12}\P{ASCII}[\p{L}\p{M}]{0,12}/gu));
  const sample = [...words].slice(0, SAMPLE_WORDS).join(', ');
  const way = 'If that is garbled, name the right one with --encoding, such as windows-1250';
  return { text: read, assumed: [`The file does not say its encoding. It was read as ${charset}: ${sample}. ${way}.`] };
}

function named(bytes: Uint8Array, encoding: string): TableText {
  try {
    return { text: textIn(bytes, encoding), assumed: [] };
  } catch {
    const known = 'utf-8, windows-1250, iso-8859-2, koi8-r, macintosh or shift_jis';
    throw new LstackError('usage', `"${encoding}" is no encoding that lstack knows. Name one such as ${known}.`);
  }
}
