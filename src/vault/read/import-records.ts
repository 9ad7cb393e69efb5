import { fromUtf8 } from '../../core/bytes.ts';
import { LstackError } from '../../core/errors.ts';
import { type AnkiOrigin, type ImportRecord, importRecord, RECORDS_FOLDER } from '../../core/model/import-record.ts';
import { parseJson } from '../../quiz/bank/parse.ts';
import type { Store } from '../store.ts';
import { namesIn } from './files.ts';

export function recordPaths(store: Store): string[] {
  return namesIn(store, RECORDS_FOLDER)
    .filter((name) => /^[^.].*\.json$/.test(name))
    .map((name) => `${RECORDS_FOLDER}/${name}`);
}

/** Empty if there is no such file. */
export function readImportRecord(store: Store, path: string): ImportRecord {
  const bytes = store.read(path);
  if (bytes === null) return {};
  const whole = parseJson(fromUtf8(bytes));
  const record = 'fault' in whole ? undefined : importRecord.safeParse(whole.value).data;
  if (record) return record;
  const way = 'Restore it, or delete it: the next import then brings back any card that you deleted';
  throw new LstackError('unreadable', `${path}, the record of an earlier import, is damaged. ${way}.`);
}

/** The Anki note of each imported card, by the card's block id. */
export function ankiNotesOf(store: Store): Map<string, AnkiOrigin> {
  const entries = recordPaths(store).flatMap((path) => Object.values(readImportRecord(store, path)).flat());
  return new Map(
    entries.flatMap(({ id, anki, tags }): [string, AnkiOrigin][] => (id && anki ? [[id, { ...anki, tags }]] : [])),
  );
}
