import { LstackError } from '../core/errors.ts';
import { decode } from '../markdown/encoding.ts';
import { lineAt } from '../markdown/lines.ts';
import { forgiven } from '../quiz/bank/bank.ts';
import { parseJson } from '../quiz/bank/json-bank.ts';
import { found, isRawItem, type RawItem } from '../quiz/item.ts';
import type { Source } from './format.ts';

/** Decoded, with `\n` for every line end. */
export function textIn(source: Source, file: string): string {
  const bytes = source.read(file);
  if (bytes === null) throw new LstackError('unreadable', `${file} cannot be read. Check it, then import again.`);
  return decode(bytes).text.replace(/\r\n?/g, '\n');
}

/** The text of a source that is one JSON file, else nothing. It never throws. */
export function loneJson(source: Source): string {
  const bytes = source.kind === 'file' && /\.json$/i.test(source.name) ? source.read(source.name) : null;
  return bytes === null ? '' : forgiven(decode(bytes).text, true).trimStart();
}

export function objectIn(source: Source, file: string): RawItem {
  const { text, whole } = parseJson(forgiven(textIn(source, file), true));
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
