import { LstackError } from '../../../core/errors.ts';
import { decode } from '../../../markdown/encoding.ts';
import { readLegacy } from '../../../markdown/legacy-charsets.ts';
import type { Source } from '../../format.ts';
import { loneBytes } from '../../source-files.ts';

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

const WESTERN = 'windows-1252';
/**
 * The letters beyond ASCII of each language. A word list has no running text, so detectors that count syllables take
 * it for its English half; but only the right charset gives letters that all belong to one language.
 */
const ALPHABETS: Readonly<Record<string, string>> = {
  [WESTERN]: 'àâæçéèêëîïôœùûüÿ äöüßé áéíóúñüªº áàâãçéêíóôõúªº àèéìíòóùú æøåé åäöéšž áéíóúýþæöð àçèéíïòóúü',
  'windows-1250': 'áčďéěíňóřšťúůýž ąćęłńóśźż áéíóöőúüű áäčďéíĺľňóôŕšťúýž čćđšž ăâîşţ',
  'windows-1254': 'çğıİöşüâîû',
  'windows-1257': 'ąčęėįšųūž āčēģīķļņšūž',
};
/** Other scripts all fill the same bytes with letters, so only their commonest tell them apart. */
const COMMONEST: Readonly<Record<string, string>> = {
  'windows-1251': 'оеаинтсрвлкмдпуя',
  'windows-1253': 'αοιετνησςυρπκμλάέίόή',
  'windows-1255': 'יוהלמארתבשנםעדחפ',
  'windows-1256': 'اليمونرتبةعدسهكف',
  'koi8-r': 'оеаинтсрвлкмдпуя',
  macintosh: 'éèêàçäöüßñáíóúãõ¿¡’“”–',
};
const WHOLE_ALPHABET = 0.9;
const MOSTLY_COMMON = 0.7;
const CYRILLIC_CAPITAL = 0.85;
const SAMPLED_BYTES = 64 * 1024;
/** A sign such as `€` or `°` says nothing, unless it stands inside a word, where only a letter could. */
const TELLING = /(?!\p{ASCII})(?:\p{L}|(?<=\p{L})[^\s’´–—…·](?=\p{L}))/gu;
const MIXED_SCRIPTS = /[a-z][\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}]+[a-z]/u;

/** The charset of one byte a letter that fits better than Windows-1252, if any does. */
function betterCharset(bytes: Uint8Array, looksWestern: boolean): string | null {
  const start = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, start - 1), start + SAMPLED_BYTES);
  const fits = (table: typeof ALPHABETS, telling: RegExp, least: number): { charset: string; share: number }[] =>
    Object.entries(table)
      .map(([charset, alphabets]) => ({ charset, share: shareOf(textIn(sample, charset), alphabets, telling) }))
      .filter(({ share }) => share >= least);
  const latin = fits(ALPHABETS, TELLING, WHOLE_ALPHABET);
  if (looksWestern && latin[0]?.charset === WESTERN && latin[0].share === 1) return null;
  const others = looksWestern ? [] : fits(COMMONEST, /\P{ASCII}/gu, MOSTLY_COMMON);
  // A word of three accents and no plain letter is another script's.
  const isLatin = others.length === 0 || !/(?<![a-z])[À-ÿ]{3,}(?![a-z])/i.test(textIn(sample, WESTERN));
  const [best] = [...(isLatin ? latin : []), ...others].sort((a, b) => b.share - a.share);
  return best?.charset ?? null;
}

/** It throws a RangeError for a name that is no charset's. */
export function textIn(bytes: Uint8Array, charset: string): string {
  const decoder = new TextDecoder(charset);
  return decoder.encoding === WESTERN ? readLegacy(Buffer.from(bytes), WESTERN) : decoder.decode(bytes);
}

/** Of the alphabet that fits best. */
function shareOf(text: string, alphabets: string, telling: RegExp): number {
  if (MIXED_SCRIPTS.test(text)) return 0;
  // KOI8 has its small letters where Windows-1251 has capitals.
  const capital = /\p{sc=Cyrillic}/u.test(text) ? CYRILLIC_CAPITAL : 1;
  const letters = text.match(telling) ?? [];
  const weightOf = (letter: string, alphabet: string): number =>
    alphabet.includes(letter) ? 1 : Number(alphabet.includes(letter.toLowerCase())) * capital;
  const count = (alphabet: string): number => letters.reduce((sum, letter) => sum + weightOf(letter, alphabet), 0);
  return letters.length === 0 ? 1 : Math.max(...alphabets.split(' ').map(count)) / letters.length;
}
