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
export class Holding {
  /** Differs once any of them has other entries. */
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

/** Every question's record, by its id. They are kept by note, so that a command unpacks only the notes that it looks at. */
export class CardRecords {
  readonly holdings: Map<string, Holding>;

  constructor(holdings: Iterable<[string, Holding]> = []) {
    this.holdings = new Map(holdings);
  }

  get(question: string): CardRecord | undefined {
    return this.holdings.get(holderOf(question))?.get(question);
  }

  /** Adds an entry to the question's record, in place. */
  add(question: string, entry: Entry): void {
    const holder = holderOf(question);
    const holding = this.holdings.get(holder) ?? new Holding('');
    this.holdings.set(holder, holding);
    holding.add(question, entry);
  }

  /** A copy with these records in place of its own. Undefined takes one out. */
  with(changes: ReadonlyMap<string, CardRecord | undefined>): CardRecords {
    if (changes.size === 0) return this;
    const copy = new CardRecords(this.holdings);
    for (const [holder, own] of groupBy([...changes], ([question]) => holderOf(question))) {
      const records = new Map(this.holdings.get(holder)?.records());
      for (const [question, record] of own) {
        if (record) records.set(question, record);
        else records.delete(question);
      }
      const version = hashText(this.holdings.get(holder)?.version + JSON.stringify(own));
      copy.holdings.set(holder, new Holding(version, records));
    }
    return copy;
  }

  *[Symbol.iterator](): Generator<[string, CardRecord]> {
    for (const holding of this.holdings.values()) yield* holding.records();
  }
}
