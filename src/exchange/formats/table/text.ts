import { LstackError } from '../../../core/errors.ts';
import { decode } from '../../../markdown/encoding.ts';
import type { Source } from '../../format.ts';

/** What spreadsheets also save, and notes are never read as; each with the commonest of its letters beyond ASCII. */
const OTHER_CHARSETS = {
  'windows-1251': 'оеаинтсрвлкмдпуя',
  'windows-1253': 'αοιετνησςυρπκμλάέίόή',
  macintosh: 'éèêàçäöüßñáíóúãõ¿¡’“”–',
};
const BELIEVED = 0.7;
/** More than this, and the file is binary. */
const STRAY_NULS = 3;
const LOST = '\uFFFD';

export const LOST_CHARACTERS = 'its characters are in an unknown encoding. Save the file as UTF-8';

/** With line feeds only. */
export function tableText(source: Source): string {
  const bytes = source.kind === 'file' ? source.read(source.name) : null;
  if (bytes === null) throw new LstackError('usage', `${source.name} is not a file. Name the table itself.`);
  const { text, encoding } = decode(bytes);
  if (text.split('\0', STRAY_NULS + 2).length > STRAY_NULS + 1) {
    throw new LstackError('unreadable', `${source.name} is not text. If it is a workbook, save it as "CSV UTF-8".`);
  }
  const isUnknown = encoding.damaged && encoding.charset === 'utf-8' && !encoding.bom;
  const read = (isUnknown && otherReading(bytes)) || text;
  return read.replaceAll('\0', '').replace(/\r\n?/g, '\n');
}

export function hasLostCharacters(cells: readonly string[]): boolean {
  return cells.some((cell) => cell.includes(LOST));
}

export function titleOf({ name }: Source): string {
  return name.replace(/(?<=.)\.[a-z]+$/i, '');
}

function otherReading(bytes: Uint8Array): string | null {
  for (const [charset, common] of Object.entries(OTHER_CHARSETS)) {
    const text = new TextDecoder(charset).decode(bytes);
    const beyond = text.toLowerCase().match(/\P{ASCII}/gu) ?? [];
    // Cyrillic and Greek letters come in words of their own, never inside a Latin one.
    const isMixed = /[a-z][\p{sc=Cyrillic}\p{sc=Greek}]+[a-z]/u.test(text);
    if (!isMixed && beyond.filter((letter) => common.includes(letter)).length >= beyond.length * BELIEVED) return text;
  }
  return null;
}
