import { hashText } from '../core/hash.ts';
import { groupBy } from '../core/list-at.ts';
import { holderOf } from '../core/model/card-id.ts';
import type { CardRecord, Entry } from './card-record.ts';
import { OpenRecord } from './card-record.ts';

/** Records that a checkpoint holds. Each is unpacked when it is asked for. */
export interface PackedRecords {
  ids(): string[];
  get(question: string): CardRecord | undefined;
}

/** The records of the questions of one note or bank file. */
export class FileRecords {
  /** A hash that changes whenever one of the records gets an entry. Caches use it as their key. */
  version: string;
  readonly #packed: PackedRecords | undefined;
  readonly #unpacked: Map<string, CardRecord>;

  constructor(version: string, records: Map<string, CardRecord> = new Map(), packed?: PackedRecords) {
    this.version = version;
    this.#unpacked = records;
    this.#packed = packed;
  }

  get(question: string): CardRecord | undefined {
    const record = this.#unpacked.get(question) ?? this.#packed?.get(question);
    if (record) this.#unpacked.set(question, record);
    return record;
  }

  add(question: string, entry: Entry): void {
    const known = this.get(question);
    const record = known instanceof OpenRecord ? known : new OpenRecord(known);
    this.#unpacked.set(question, record);
    record.add(entry);
    this.version = hashText(`${this.version} ${question} ${entry.kind} ${entry.at}`);
  }

  /** In the order of their first entries. */
  records(): [string, CardRecord][] {
    return [...new Set([...(this.#packed?.ids() ?? []), ...this.#unpacked.keys()])].flatMap(
      (id): [string, CardRecord][] => {
        const record = this.get(id);
        return record ? [[id, record]] : [];
      },
    );
  }
}

/** Every question's record, by question id. A command unpacks only the files that it looks at. */
export class CardRecords {
  /** By `holderOf`: a node's id, or a bank's path. */
  readonly byFile: Map<string, FileRecords>;

  constructor(byFile: Iterable<[string, FileRecords]> = []) {
    this.byFile = new Map(byFile);
  }

  get(question: string): CardRecord | undefined {
    return this.byFile.get(holderOf(question))?.get(question);
  }

  /** Adds an entry to the question's record, in place. */
  add(question: string, entry: Entry): void {
    const holder = holderOf(question);
    const ofFile = this.byFile.get(holder) ?? new FileRecords('');
    this.byFile.set(holder, ofFile);
    ofFile.add(question, entry);
  }

  /** A copy with `changes` made to it. An undefined value removes that question's record. */
  with(changes: ReadonlyMap<string, CardRecord | undefined>): CardRecords {
    if (changes.size === 0) return this;
    const copy = new CardRecords(this.byFile);
    for (const [holder, own] of groupBy([...changes], ([question]) => holderOf(question))) {
      const records = new Map(this.byFile.get(holder)?.records());
      for (const [question, record] of own) {
        if (record) records.set(question, record);
        else records.delete(question);
      }
      const version = hashText(this.byFile.get(holder)?.version + JSON.stringify(own));
      copy.byFile.set(holder, new FileRecords(version, records));
    }
    return copy;
  }

  *[Symbol.iterator](): Generator<[string, CardRecord]> {
    for (const ofFile of this.byFile.values()) yield* ofFile.records();
  }
}
