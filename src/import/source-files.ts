import { LstackError } from '../core/errors.ts';
import { basename } from '../core/model/paths.ts';
import { Tree } from '../core/model/tree.ts';
import { decodeForeign, decodeLoosely, nulFault } from '../markdown/encoding.ts';
import { lineAt } from '../markdown/lines.ts';
import { cleanBankText } from '../quiz/bank/bank.ts';
import { type BankContext, readBankItem } from '../quiz/bank/bank-item.ts';
import { Owners } from '../quiz/bank/owners.ts';
import { parseJson } from '../quiz/bank/parse.ts';
import { found, isRawItem, type RawItem } from '../quiz/questions/item.ts';
import type { Media } from './deck.ts';
import type { Source } from './format.ts';

export const NOTE = /\.(?:md|markdown)$/i;

/** A file's name without its folders and extension. "Chapter 1.2" has no extension. */
export function stemOf(file: string): string {
  return basename(file).replace(/(?<=.)\.[a-z]+$/i, '');
}

/** Null for a folder. */
export function loneBytes({ kind, name, read }: Source): Uint8Array | null {
  return kind === 'file' ? read(name) : null;
}

const SNIFFED_BYTES = 16 * 1024;

/** The start of a source that is one file, to tell its format by; else nothing. */
export function openingText(source: Source): string {
  return decodeLoosely(loneBytes(source)?.subarray(0, SNIFFED_BYTES) ?? new Uint8Array()).replace(/\r\n?/g, '\n');
}

/** Decoded, with `\n` for every line end. Null if there is no such file. */
export function textIn(source: Source, file: string): string | null {
  const bytes = source.read(file);
  return bytes === null ? null : decodeForeign(bytes).text.replace(/\r\n?/g, '\n');
}

/** As `textIn`, for a file without which the import cannot go on. */
export function requiredText(source: Source, file: string): string {
  const text = textIn(source, file);
  if (text === null) throw new LstackError('unreadable', `${file} cannot be read. Check it, then import again.`);
  const fault = nulFault(text);
  if (fault !== null) throw new LstackError('unreadable', `${file}: ${fault}.`);
  return text;
}

/** The file is read only when its bytes are wanted. */
export function mediaIn(source: Source, name: string): Media {
  return { name, bytes: () => source.read(name) ?? new Uint8Array() };
}

/** The text of a source that is one JSON file, else nothing. It never throws. */
export function loneJson(source: Source): string {
  const text = source.kind === 'file' && /\.json$/i.test(source.name) ? textIn(source, source.name) : null;
  return cleanBankText(text ?? '', true).trimStart();
}

export function objectIn(source: Source, file: string): RawItem {
  const text = cleanBankText(requiredText(source, file), true);
  const whole = parseJson(text);
  if ('fault' in whole) throw malformed(`${file} line ${lineAt(text, whole.offset)}`, whole.fault);
  if (!isRawItem(whole.value)) throw malformed(`${file} line 1`, `it is ${found(whole.value)}; expected a JSON object`);
  return whole.value;
}

export function malformed(where: string, problem: string): LstackError {
  return new LstackError('unreadable', `${where}: ${problem}. Mend it, then import again.`);
}

/** The entries of a list. A single value in its place counts as one, so that it is not passed over. */
export function listOf(value: unknown): unknown[] {
  return value === undefined || value === null ? [] : [value].flat();
}

const NO_VAULT: BankContext = { file: '', owners: new Owners(new Tree([], [])), findAsset: () => null };

/** Why the bank reader would refuse this item, which names no node. Null if it would not. */
export function whyRefused(item: RawItem): string | null {
  const read = readBankItem(item, NO_VAULT);
  return Array.isArray(read) ? read.map(({ problem }) => problem).join('; and ') : null;
}
