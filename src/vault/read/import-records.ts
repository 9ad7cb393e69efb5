import fs from 'node:fs';
import { join } from 'node:path';
import { LstackError } from '../../core/errors.ts';
import { type AnkiNote, type ImportRecord, importRecord, RECORDS_FOLDER } from '../../core/model/import-record.ts';
import { parseJson } from '../../quiz/bank/parse.ts';
import { namesIn } from '../disk.ts';
import { reading } from './files.ts';

/** Empty if there is no such file. */
export function readImportRecord(root: string, path: string): ImportRecord {
  if (!fs.existsSync(join(root, path))) return {};
  const whole = parseJson(reading(path, () => new TextDecoder().decode(fs.readFileSync(join(root, path)))));
  const record = 'fault' in whole ? undefined : importRecord.safeParse(whole.value).data;
  if (record) return record;
  const way = 'Restore it, or delete it: the next import then brings back any card that you deleted';
  throw new LstackError('unreadable', `${path}, the record of an earlier import, is damaged. ${way}.`);
}

/** The Anki note of each imported card, by the card's block id. */
export function ankiNotesOf(root: string): Map<string, AnkiNote> {
  const entries = reading(RECORDS_FOLDER, () => namesIn(join(root, RECORDS_FOLDER)))
    .filter((name) => /^[^.].*\.json$/.test(name))
    .flatMap((name) => Object.values(readImportRecord(root, `${RECORDS_FOLDER}/${name}`)).flat());
  return new Map(entries.flatMap(({ id, anki }): [string, AnkiNote][] => (id && anki ? [[id, anki]] : [])));
}
