import { LstackError } from '../core/errors.ts';
import { lineAt } from '../markdown/lines.ts';
import { forgiven } from '../quiz/bank/bank.ts';
import { parseJson } from '../quiz/bank/json-bank.ts';
import { found, isRawItem, type RawItem } from '../quiz/item.ts';
import type { Source } from './format.ts';
import { requiredText, textIn } from './source-files.ts';

/** The text of a source that is one JSON file, else nothing. It never throws. */
export function loneJson(source: Source): string {
  const text = source.kind === 'file' && /\.json$/i.test(source.name) ? textIn(source, source.name) : null;
  return forgiven(text ?? '', true).trimStart();
}

export function objectIn(source: Source, file: string): RawItem {
  const { text, whole } = parseJson(forgiven(requiredText(source, file), true));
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
