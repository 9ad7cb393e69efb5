import { parse, stringify } from 'devalue';
import * as z from 'zod/mini';
import type { Day } from '../../core/model/day.ts';
import type { Results } from '../../core/schedule/replay.ts';
import { allResults } from '../../progress/applied-results.ts';
import type { CardRecord } from '../../progress/card-record.ts';
import { entriesOfRecord } from '../../progress/card-record.ts';
import type { LastingEvent } from '../../progress/history.ts';
import type { RawTotals } from '../../progress/totals.ts';
import type { Span } from '../write/pack.ts';
import { joinBytes, pack, spanSchema, unpack } from '../write/pack.ts';

/** The totals of the older evidence files. Losing it costs only time. */
export interface Checkpoint {
  totals: RawTotals;
  /** The files that it covers, and a hash of their stamps. */
  names: string[];
  stamps: string;
  /** The day and time of its latest event. Every event of another file must be later. */
  through: string;
  /** Its own events that can correct those of other files. */
  ownCorrections: LastingEvent[];
  /** The events of other files that can correct its own, as JSON. The totals hold for just these. */
  correctedBy: string;
}

export const CHECKPOINT_NAME = 'totals.bin';

/** Each card is a row of numbers, which loads in a fraction of the time of an object. A day is its place in `days`. */
const COLUMNS = {
  flags: 0,
  stability: 1,
  difficulty: 2,
  lapses: 3,
  lastAsked: 4,
  keptDue: 5,
  countedOn: 6,
  answeredAt: 7,
  since: 8,
  from: 9,
  to: 10,
} as const;
const ROW = Object.keys(COLUMNS).length;
const FLAGS = { missed: 1, isOwn: 2, suspended: 4, hasText: 8 } as const;
const NO_DAY = -1;

const indexSchema = z.object({ rest: spanSchema, lists: spanSchema, rows: spanSchema, details: spanSchema });
type Rest = Omit<Checkpoint, 'totals' | 'ownCorrections'> & { totals: Omit<RawTotals, 'cards'> };

interface Lists {
  ids: string[];
  fingerprints: string[];
  days: Day[];
  mistakes: [row: number, mistake: CardRecord['mistake']][];
  /** Where each node's results lie among the details, in the order of the nodes. */
  results: Span[];
  ownCorrections: LastingEvent[];
}

/** What is seldom needed, a card's entries and a node's results, is JSON that stays unparsed until it is asked for. */
export function packCheckpoint({ totals: { cards, ...totals }, ownCorrections, ...rest }: Checkpoint): Uint8Array {
  const encoder = new TextEncoder();
  const details: Uint8Array[] = [];
  let size = 0;
  const addDetail = (value: unknown): Span => {
    const bytes = encoder.encode(JSON.stringify(value));
    details.push(bytes);
    size += bytes.length;
    return [size - bytes.length, size];
  };
  const days = new Map<Day, number>();
  const placeOf = (day: Day | null | undefined): number =>
    day ? (days.get(day) ?? days.set(day, days.size).size - 1) : NO_DAY;
  const records = [...cards.values()];
  const rows = new Float64Array(records.length * ROW);
  records.forEach((record, row) => {
    const { memory, suspended, hasText, countedOn, answeredAt, since } = record;
    const flags =
      (memory?.missed ? FLAGS.missed : 0) |
      (memory?.isOwn ? FLAGS.isOwn : 0) |
      (suspended ? FLAGS.suspended : 0) |
      (hasText ? FLAGS.hasText : 0);
    const { stability = 0, difficulty = 0, lapses = 0, lastAsked, keptDue } = memory ?? {};
    const dates = [lastAsked, keptDue, countedOn].map(placeOf);
    rows.set(
      [flags, stability, difficulty, lapses, ...dates, answeredAt, since, ...addDetail(entriesOfRecord(record))],
      row * ROW,
    );
  });
  const lists: Lists = {
    ids: [...cards.keys()],
    fingerprints: records.map(({ fingerprint }) => fingerprint),
    days: [...days.keys()],
    mistakes: records.flatMap(({ mistake }, row): Lists['mistakes'] => (mistake ? [[row, mistake]] : [])),
    results: Array.from(totals.nodes.values(), (node) => addDetail(allResults(node))),
    ownCorrections,
  };
  const nodes = new Map(
    Array.from(totals.nodes, ([id, { olderResults, ...node }]) => [
      id,
      { ...node, results: { results: [], replays: [] } },
    ]),
  );
  const plain: Rest = { ...rest, totals: { ...totals, nodes } };
  return pack((add) => ({
    rest: add(encoder.encode(stringify(plain))),
    lists: add(encoder.encode(JSON.stringify(lists))),
    rows: add(new Uint8Array(rows.buffer)),
    details: add(joinBytes(details)),
  }));
}

export function unpackCheckpoint(bytes: Uint8Array): Checkpoint | null {
  const packed = unpack(bytes, indexSchema);
  if (packed === null) return null;
  const { index, bytesIn } = packed;
  const decoder = new TextDecoder();
  const details = bytesIn(index.details);
  const detail = <Value>(from = 0, to = 0): Value => JSON.parse(decoder.decode(details.subarray(from, to)));
  const { totals, ...rest }: Rest = parse(decoder.decode(bytesIn(index.rest)));
  const { ids, fingerprints, days, mistakes, results, ownCorrections }: Lists = JSON.parse(
    decoder.decode(bytesIn(index.lists)),
  );
  // A copy, as numbers must start on a multiple of their size.
  const rows = new Float64Array(new Uint8Array(bytesIn(index.rows)).buffer);
  const cards = new Map<string, CardRecord>();
  const records = ids.map((id, row) => {
    const cell = (column: number): number => rows[row * ROW + column] ?? 0;
    const dayIn = (column: number): Day | undefined => (cell(column) === NO_DAY ? undefined : days[cell(column)]);
    const flags = cell(COLUMNS.flags);
    const lastAsked = dayIn(COLUMNS.lastAsked);
    const record: CardRecord = {
      memory: lastAsked && {
        stability: cell(COLUMNS.stability),
        difficulty: cell(COLUMNS.difficulty),
        lastAsked,
        missed: (flags & FLAGS.missed) > 0,
        lapses: cell(COLUMNS.lapses),
        keptDue: dayIn(COLUMNS.keptDue),
        isOwn: (flags & FLAGS.isOwn) > 0 || undefined,
      },
      mistake: undefined,
      suspended: (flags & FLAGS.suspended) > 0,
      answeredAt: cell(COLUMNS.answeredAt),
      countedOn: dayIn(COLUMNS.countedOn) ?? null,
      fingerprint: fingerprints[row] ?? '',
      hasText: (flags & FLAGS.hasText) > 0,
      since: cell(COLUMNS.since),
      entries: [],
      olderEntries: () => detail(cell(COLUMNS.from), cell(COLUMNS.to)),
    };
    cards.set(id, record);
    return record;
  });
  for (const [row, mistake] of mistakes) Object.assign(records[row] ?? {}, { mistake });
  for (const [at, node] of [...totals.nodes.values()].entries())
    node.olderResults = (): Results => detail(...(results[at] ?? []));
  return { ...rest, ownCorrections, totals: { ...totals, cards } };
}
