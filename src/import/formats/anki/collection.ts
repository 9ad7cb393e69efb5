import type { Database, SqlValue } from 'sql.js';
import initSqlJs from 'sql.js/dist/sql-wasm-inline.js';
import * as z from 'zod/mini';
import { listAt } from '../../../core/list-at.ts';
import type { Review, Schedule } from '../../deck.ts';
import { messageOf, textIn } from './protobuf.ts';
import { decoding } from './refusal.ts';
import { firstDayOf, type LogRow, NEW, reviewsIn, scheduleOf } from './schedule.ts';

export interface NoteType {
  name: string;
  isCloze: boolean;
  fields: string[];
  css: string;
  templates: { name: string; front: string; back: string }[];
}

export interface AnkiDeck {
  path: string[];
  /** HTML. */
  description: string;
}

export interface AnkiCard {
  /** Its template, or its cloze number, from 0. */
  ord: number;
  /** The card's home deck, also while it is in a filtered deck. */
  deck: AnkiDeck;
  /** Its place in the order of new cards; null if it is not new. */
  position: number | null;
  reviews: Review[];
  schedule: Schedule;
}

export interface Note {
  id: string;
  guid: string;
  type: NoteType | undefined;
  tags: string[];
  /** HTML. */
  fields: string[];
  cards: AnkiCard[];
}

interface Collection {
  notes: Note[];
  /** The ids of cards whose note is gone. */
  orphans: string[];
  decks: AnkiDeck[];
}

const SEPARATOR = '\x1f';
/** Where Anki itself puts a card whose deck is gone. */
const DEFAULT_DECK: AnkiDeck = { path: ['Default'], description: '' };
const LOG = 'select cid, id, ease, type, factor, ivl from revlog where id between 0 and 8e15 order by id';
const CARDS = `select id, nid, ord, iif(odid, odid, did), data, type, queue, iif(odid and odue, odue, due), ivl, lapses
  from cards order by ord`;
const IS_OURS = "select 1 from col where iif(json_valid(conf), json_extract(conf, '$.lstack'), 0)";
const CREATION = `select crt, (select cast(cast(val as text) as integer) from config where key = 'creationOffset')
  from col`;
const OLD_CREATION = "select crt, iif(json_valid(conf), json_extract(conf, '$.creationOffset'), null) from col";

/** In minutes west of UTC. */
const timeZone = z.int().check(z.gte(-1440), z.lte(1440));
const oldTypes = z.record(
  z.string(),
  z.object({
    name: z.string(),
    type: z.optional(z.unknown()),
    css: z.nullish(z.string()),
    flds: z.array(z.object({ name: z.string() })),
    tmpls: z.array(z.object({ name: z._default(z.string(), ''), qfmt: z.string(), afmt: z.string() })),
  }),
);
const oldDecks = z.record(z.string(), z.object({ name: z.string(), desc: z.nullish(z.string()) }));

export async function readCollection(file: string, bytes: Uint8Array): Promise<Collection> {
  const sql = await initSqlJs();
  return decoding(file, 'its collection', () => {
    const database = new sql.Database(bytes);
    try {
      return collectionIn(database);
    } finally {
      database.close();
    }
  });
}

function collectionIn(database: Database): Collection {
  // sql.js lacks Anki's own collation. An SQL view that poses as a table could make a query run for ever.
  database.exec(`pragma writable_schema = on;
    update sqlite_master set sql = replace(sql, 'unicase', 'nocase') where sql like '%unicase%';
    delete from sqlite_master where type in ('view', 'trigger');
    pragma writable_schema = reset`);
  const tables = new Set(Array.from(rows(database, 'select name from sqlite_master'), String));
  const { types, decks } = tables.has('notetypes') ? fromTables(database) : fromJson(database);
  const logs = new Map<SqlValue | undefined, LogRow[]>();
  for (const [card, ...columns] of tables.has('revlog') ? rows(database, LOG) : []) {
    const [time = 0, ease = 0, type = 0, factor = 0, interval = 0] = columns.map(Number);
    listAt(logs, card).push({ time, ease, type, factor, interval });
  }
  const [[created, minutesWest] = []] = rows(database, tables.has('config') ? CREATION : OLD_CREATION);
  const firstDay = firstDayOf(Number(created), timeZone.safeParse(minutesWest).data);
  const notes = new Map<SqlValue | undefined, Note>();
  for (const [id, guid, type, tags, fields] of rows(
    database,
    'select id, guid, mid, tags, flds from notes order by id',
  )) {
    notes.set(id, {
      id: String(id),
      guid: String(guid || id),
      type: types.get(String(type)),
      tags: String(tags ?? '').match(/\S+/g) ?? [],
      fields: String(fields ?? '').split(SEPARATOR),
      cards: [],
    });
  }
  const isOurs = !tables.has('config') && [...rows(database, IS_OURS)].length > 0;
  const orphans: string[] = [];
  for (const [id, note, ord, deck, data, ...columns] of rows(database, CARDS)) {
    const [type = 0, queue = 0, due = 0, interval = 0, lapses = 0] = columns.map(Number);
    const log = logs.get(id) ?? [];
    const card = {
      ord: Number(ord),
      deck: decks.get(String(deck)) ?? DEFAULT_DECK,
      position: type === NEW ? due : null,
      reviews: reviewsIn(log),
      schedule: { ...scheduleOf({ type, queue, due, interval, lapses, data: String(data) }, log, firstDay), isOurs },
    };
    const owner = notes.get(note);
    if (owner) owner.cards.push(card);
    else orphans.push(String(id));
  }
  return { notes: [...notes.values()], orphans, decks: [...decks.values()] };
}

interface Definitions {
  types: Map<string, NoteType>;
  decks: Map<string, AnkiDeck>;
}

/** Schema 11. */
function fromJson(database: Database): Definitions {
  const [[models, deckList] = []] = rows(database, 'select models, decks from col');
  const types = new Map<string, NoteType>();
  for (const [id, { name, type, css, flds, tmpls }] of Object.entries(oldTypes.parse(JSON.parse(String(models))))) {
    const templates = tmpls.map((one) => ({ name: one.name, front: one.qfmt, back: one.afmt }));
    types.set(id, {
      name,
      isCloze: Number(type) === 1,
      fields: flds.map((field) => field.name),
      css: css ?? '',
      templates,
    });
  }
  const decks = new Map<string, AnkiDeck>();
  for (const [id, { name, desc }] of Object.entries(oldDecks.parse(JSON.parse(String(deckList))))) {
    decks.set(id, { path: pathOf(name), description: desc ?? '' });
  }
  return { types, decks };
}

/** Schema 18. The numbers are those of fields in Anki's protobuf messages. */
function fromTables(database: Database): Definitions {
  const types = new Map<string, NoteType>();
  for (const [id, name, config] of rows(database, 'select id, name, config from notetypes')) {
    types.set(String(id), {
      name: String(name),
      isCloze: textIn(messageOf(config), 1) === '1',
      fields: [],
      css: textIn(messageOf(config), 3),
      templates: [],
    });
  }
  for (const [type, name] of rows(database, 'select ntid, name from fields order by ntid, ord')) {
    types.get(String(type))?.fields.push(String(name));
  }
  for (const [type, name, config] of rows(database, 'select ntid, name, config from templates order by ntid, ord')) {
    const sides = messageOf(config);
    types.get(String(type))?.templates.push({ name: String(name), front: textIn(sides, 1), back: textIn(sides, 2) });
  }
  const decks = new Map<string, AnkiDeck>();
  for (const [id, name, kind] of rows(database, 'select id, name, kind from decks')) {
    decks.set(String(id), {
      path: pathOf(String(name)),
      description: textIn(messageOf(messageOf(kind).get(1)?.[0]), 4),
    });
  }
  return { types, decks };
}

function pathOf(name: string): string[] {
  return name
    .replaceAll(SEPARATOR, '::')
    .split('::')
    .map((level) => level.trim() || 'blank');
}

function* rows(database: Database, query: string): Generator<SqlValue[]> {
  const statement = database.prepare(query);
  while (statement.step()) yield statement.get();
}
