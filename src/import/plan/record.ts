import { createFile, replaceFile } from '../../changes/file-change.ts';
import type { Part } from '../../changes/proposal.ts';
import type { ImportRecord, Recorded } from '../../core/model/import-record.ts';
import { recordText } from '../../core/model/import-record.ts';
import { type Incoming, recordOf } from './revisions.ts';
import type { Updater } from './updater.ts';

/** The old record with what the vault now holds of the source, and without the wordings that were replaced. */
export function recordAfter(
  before: ImportRecord,
  brought: ReadonlyMap<string, readonly Incoming[]>,
  updates: Updater['done'],
): ImportRecord {
  const replaced = new Set(updates.map(({ from }) => recordOf(from).text));
  const record = new Map(
    Object.entries(before).map(([mark, entries]) => [mark, entries.filter(({ text }) => !replaced.has(text))]),
  );
  for (const [mark, incoming] of brought) {
    const entries = incoming.map((one): Recorded => {
      const anki = 'form' in one.question ? one.question.anki : undefined;
      return { ...recordOf(one), ...(one.id !== undefined && { id: one.id }), ...(anki && { anki }) };
    });
    const byText = new Map([...(record.get(mark) ?? []), ...entries].map((entry) => [entry.text + entry.id, entry]));
    record.set(mark, [...byText.values()]);
  }
  return Object.fromEntries(record);
}

export function ankiNotesIn(record: ImportRecord): number {
  return new Set(Object.values(record).flatMap((entries) => entries.flatMap(({ anki }) => anki?.guid ?? []))).size;
}

/** Its hashes would tell the learner nothing, so a preview shows only that it changes. */
export function recordChange(path: string, bytes: Uint8Array | null, record: ImportRecord): Part[] {
  const text = recordText(record);
  if (bytes !== null && new TextDecoder().decode(bytes) === text) return [];
  const { writes, changes, ...part } = bytes ? replaceFile(path, bytes, text) : createFile(path, text);
  const notes = ['The record of this import, by which the next one tells your edits from those of the source.'];
  return [{ ...part, writes, changes: changes.map(({ kind }) => ({ path, kind, fields: [], body: [], notes })) }];
}
