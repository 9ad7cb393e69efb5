import * as z from 'zod/mini';

/** An Anki note that an export can update. */
const ankiNote = z.object({
  guid: z.string(),
  type: z.optional(z.string()),
  /** With `type`: the note's `packedFields`, and the `fieldHashes` of the card that they gave. */
  fields: z.optional(z.base64()),
  hashes: z.optional(z.array(z.string())),
});
export type AnkiNote = z.output<typeof ankiNote>;

/** One card or item as its source had it. Its words are hashed or encoded, so the record gives no answer away. */
const recorded = z.object({
  text: z.string(),
  front: z.string(),
  /** Its block id in the vault. */
  id: z.optional(z.string()),
  anki: z.optional(ankiNote),
  /** An import has marked it as typed. */
  typed: z.optional(z.boolean()),
  /** The GUID of its Anki note, if that gave several cards. */
  note: z.optional(z.string()),
  /** Absent where the source has no place for tags, and where an import merged them over the file. */
  tags: z.optional(z.array(z.string())),
});
export type Recorded = z.output<typeof recorded>;

export type AnkiOrigin = AnkiNote & Pick<Recorded, 'tags'>;

/** What the imports of one source have brought, by the import mark of each topic. */
export const importRecord = z.record(z.string(), z.array(recorded));
export type ImportRecord = z.output<typeof importRecord>;

/** Beside the evidence, because import records must be kept and synced as the evidence is. */
export const RECORDS_FOLDER = 'log/imports';

/** An entry to a line, so that git can merge the records of two devices. */
export function recordText(record: ImportRecord): string {
  const topics = Object.entries(record).map(
    ([mark, entries]) => `${JSON.stringify(mark)}: [${entries.map((entry) => `\n${JSON.stringify(entry)}`).join()}\n]`,
  );
  return `{\n${topics.join(',\n')}\n}\n`;
}
