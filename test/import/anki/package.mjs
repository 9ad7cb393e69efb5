// Writes Anki packages for the tests and for bench/import.mjs, which is why it is plain JavaScript.
import { zipSync } from 'fflate';
import initSqlJs from 'sql.js';

const sql = await initSqlJs();
const BLOCK = 2 ** 17;
const DAY_MS = 86_400_000;
const CREATED_ON = '2020-01-01';
/** A filtered deck numbers its cards from here. */
const FIRST_POSITION = -100_000;
const ANSWER = '{{FrontSide}}\n\n<hr id=answer>\n\n';

export const BASIC = { name: 'Basic', fields: ['Front', 'Back'], templates: [['{{Front}}', `${ANSWER}{{Back}}`]] };
export const REVERSED = {
  ...BASIC,
  name: 'Reversed',
  templates: [...BASIC.templates, ['{{Back}}', `${ANSWER}{{Front}}`]],
};
export const CLOZE = {
  name: 'Cloze',
  isCloze: true,
  fields: ['Text', 'Back Extra'],
  templates: [['{{cloze:Text}}', '{{cloze:Text}}<br>\n{{Back Extra}}']],
};

/**
 * A note is `{fields, type?, guid?, deck?, description?, tags?, cards?}`, and a card
 * `{ord?, type?, queue?, due?, interval?, lapses?, data?, borrowedBy?, reviews?}`. A card without `due` is new; that is a day, or the
 * number that Anki stores. A review is `[milliseconds, ease, type, factor?, interval?]`.
 * The layout is `legacy1`, `legacy2` or `latest`. `minutesWest` is the time zone in which the collection was made.
 */
export function packageOf(notes, options) {
  return zipSync(entriesOf(notes, options), { level: 1 });
}

export function entriesOf(notes, { layout = 'latest', media = {}, minutesWest } = {}) {
  const files = Object.entries(media).map(([name, content]) => [name, Buffer.from(content)]);
  const isLatest = layout === 'latest';
  const list = isLatest
    ? zstd(Buffer.concat(files.map(([name, bytes]) => field(1, [field(1, name), field(2, bytes.length)]))))
    : Buffer.from(JSON.stringify({ ...files.map(([name]) => name) }));
  const entries = { ...files.map(([, bytes]) => (isLatest ? zstd(bytes) : bytes)), media: list };
  const collection = databaseOf(notes, isLatest, minutesWest);
  if (layout === 'legacy1') return { ...entries, 'collection.anki2': collection };
  return {
    ...entries,
    meta: field(1, isLatest ? 3 : 2),
    'collection.anki2': databaseOf([{ fields: ['Please update Anki', 'decoy'] }], false),
    ...(isLatest ? { 'collection.anki21b': zstd(collection) } : { 'collection.anki21': collection }),
  };
}

/** A frame of raw blocks that declares no size and a window of 2 MB, as Anki's do. */
export function zstd(bytes) {
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 11 << 3])];
  for (let at = 0; at === 0 || at < bytes.length; at += BLOCK) {
    const block = bytes.subarray(at, at + BLOCK);
    const header = Buffer.alloc(3);
    header.writeUIntLE(block.length * 8 + Number(at + BLOCK >= bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

function databaseOf(notes, isLatest, minutesWest) {
  const database = new sql.Database();
  database.run(`create table col (crt integer, conf text, models text, decks text);
    create table notes (id integer primary key, guid text, mid integer, tags text, flds text);
    create table cards (id integer primary key, nid, did, ord, type, queue, due, ivl, odue, odid, lapses, data);
    create table revlog (id integer primary key, cid integer, ease integer, type integer, factor integer, ivl integer);
    begin`);
  const insert = (table, ...values) => database.run(`insert into ${table} values (${values.map(() => '?')})`, values);
  const [types, decks] = [[], []];
  const idIn = (list, value) => list.indexOf(value) + 1 || list.push(value);
  let cardId = 0;
  for (const [index, note] of notes.entries()) {
    const { fields, type = BASIC, guid = `guid${index + 1}`, deck = 'Deck', tags = '', cards = [{}] } = note;
    insert('notes', index + 1, guid, idIn(types, type), ` ${tags} `, fields.join('\x1f'));
    for (const [position, card] of cards.entries()) {
      const { ord = position, due, interval = 0, lapses = 0, data = '', borrowedBy, reviews = [] } = card;
      const { type: stage = due === undefined ? 0 : 2, queue = stage } = card;
      const home = idIn(decks, deck);
      const own = typeof due === 'string' ? (Date.parse(due) - Date.parse(CREATED_ON)) / DAY_MS : (due ?? index);
      const dates = borrowedBy ? [FIRST_POSITION, interval, own, home] : [own, interval, 0, 0];
      insert('cards', ++cardId, index + 1, idIn(decks, borrowedBy ?? deck), ord, stage, queue, ...dates, lapses, data);
      for (const [time, ease, kind, factor = 2500, days = interval] of reviews)
        insert('revlog', time, cardId, ease, kind, factor, days);
    }
  }
  const created =
    minutesWest === undefined
      ? Date.parse(`${CREATED_ON}T04:00`) / 1000
      : Date.parse(`${CREATED_ON}T04:00Z`) / 1000 + minutesWest * 60;
  if (isLatest) {
    insert('col', created, '', '', '');
    writeTables(database, insert, types, decks);
    if (minutesWest !== undefined) insert('config', 'creationOffset', Buffer.from(String(minutesWest)));
  } else {
    const byId = (list) => JSON.stringify(Object.fromEntries(list.map((value, index) => [index + 1, value])));
    const models = types.map(({ name, isCloze, css, fields, templates }) => ({
      name,
      css,
      type: isCloze ? 1 : 0,
      flds: fields.map((name) => ({ name })),
      tmpls: templates.map(([qfmt, afmt], ord) => ({ name: `Card ${ord + 1}`, qfmt, afmt })),
    }));
    insert(
      'col',
      created,
      JSON.stringify({ creationOffset: minutesWest }),
      byId(models),
      byId(decks.map((name) => ({ name, desc: notes.find(({ deck }) => deck === name)?.description }))),
    );
  }
  database.run('commit');
  const bytes = database.export();
  database.close();
  return bytes;
}

function writeTables(database, insert, types, decks) {
  const keyed =
    '(ntid integer, ord integer, name text collate nocase, config blob, primary key (ntid, ord)) without rowid';
  database.run(`create table notetypes (id integer primary key, name text collate nocase, config blob);
    create table decks (id integer primary key, name text collate nocase, kind blob);
    create table config (key text primary key, val blob);
    create table fields ${keyed};
    create table templates ${keyed};
    create unique index idx_fields on fields (name, ntid)`);
  for (const [index, { name, isCloze, css = '', fields, templates }] of types.entries()) {
    insert('notetypes', index + 1, name, Buffer.concat([field(1, isCloze ? 1 : 0), field(3, css)]));
    for (const [ord, title] of fields.entries()) insert('fields', index + 1, ord, title, null);
    for (const [ord, [front, back]] of templates.entries()) {
      insert('templates', index + 1, ord, `Card ${ord + 1}`, Buffer.concat([field(1, front), field(2, back)]));
    }
  }
  for (const [index, name] of decks.entries()) insert('decks', index + 1, name.replaceAll('::', '\x1f'), null);
  database.run("pragma writable_schema = on; update sqlite_master set sql = replace(sql, 'nocase', 'unicase')");
}

/** A protobuf field that holds a number, a text or other fields. */
function field(number, value) {
  if (typeof value === 'number') return Buffer.from([number * 8, ...varint(value)]);
  const bytes = Array.isArray(value) ? Buffer.concat(value) : Buffer.from(value);
  return Buffer.concat([Buffer.from([number * 8 + 2, ...varint(bytes.length)]), bytes]);
}

function varint(number) {
  return number < 128 ? [number] : [(number & 127) | 128, ...varint(number >> 7)];
}
