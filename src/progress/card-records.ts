import { hashText } from '../core/hash.ts';
import { groupBy } from '../core/list-at.ts';
import { holderOf } from '../core/model/card-id.ts';
import { once } from '../core/once.ts';
import type { CardRecord, Entry } from './card-record.ts';
import { OpenRecord } from './card-record.ts';

/** The records of the questions of one note or bank file. */
export interface Holding {
  /** Differs once any of them has other entries. */
  version: string;
  /** A checkpoint unpacks them at the first call. */
  records: () => Map<string, CardRecord>;
}

/** Every question's record, by its id. They are kept by note, so that a command unpacks only the notes that it looks at. */
export class CardRecords {
  readonly holdings: Map<string, Holding>;

  constructor(holdings: Iterable<[string, Holding]> = []) {
    this.holdings = new Map(holdings);
  }

  get(question: string): CardRecord | undefined {
    return this.holdings.get(holderOf(question))?.records().get(question);
  }

  /** Adds an entry to the question's record, in place. */
  add(question: string, entry: Entry): void {
    const holder = holderOf(question);
    const holding = this.holdings.get(holder) ?? { version: '', records: once(() => new Map()) };
    this.holdings.set(holder, holding);
    const known = holding.records().get(question);
    const record = known instanceof OpenRecord ? known : new OpenRecord(known);
    holding.records().set(question, record);
    record.add(entry);
    holding.version = hashText(`${holding.version} ${question} ${entry.kind} ${entry.at}`);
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
      copy.holdings.set(holder, { version, records: () => records });
    }
    return copy;
  }

  *[Symbol.iterator](): Generator<[string, CardRecord]> {
    for (const { records } of this.holdings.values()) yield* records();
  }
}
