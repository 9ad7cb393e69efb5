import type { SqlValue } from 'sql.js';
import initSqlJs from 'sql.js/dist/sql-wasm-inline.js';

/** The columns of Anki's schema 11, in its order. */
const COLUMNS = {
  col: ['id', 'crt', 'mod', 'scm', 'ver', 'dty', 'usn', 'ls', 'conf', 'models', 'decks', 'dconf', 'tags'],
  notes: ['id', 'guid', 'mid', 'mod', 'usn', 'tags', 'flds', 'sfld', 'csum', 'flags', 'data'],
  cards: [
    ...['id', 'nid', 'did', 'ord', 'mod', 'usn', 'type', 'queue', 'due', 'ivl', 'factor', 'reps', 'lapses'],
    ...['left', 'odue', 'odid', 'flags', 'data'],
  ],
  revlog: ['id', 'cid', 'usn', 'ease', 'ivl', 'lastIvl', 'factor', 'time', 'type'],
  graves: ['usn', 'oid', 'type'],
};
const TEXT_COLUMNS = new Set(['conf', 'models', 'decks', 'dconf', 'tags', 'guid', 'flds', 'data']);
const INDEXES = `create index ix_notes_usn on notes (usn);
  create index ix_cards_usn on cards (usn);
  create index ix_revlog_usn on revlog (usn);
  create index ix_cards_nid on cards (nid);
  create index ix_cards_sched on cards (did, queue, due);
  create index ix_revlog_cid on revlog (cid);
  create index ix_notes_csum on notes (csum);`;

/** By column. A column that is left out holds 0, or empty text. */
export type Row = Readonly<Record<string, SqlValue>>;

/** The bytes of an SQLite file that holds these rows, by table. */
export async function databaseOf(tables: Readonly<Record<string, readonly Row[]>>): Promise<Uint8Array> {
  const database = new (await initSqlJs()).Database();
  try {
    database.run('begin');
    for (const [table, columns] of Object.entries(COLUMNS)) {
      database.run(`create table ${table} (${columns.map(declared).join(', ')})`);
      const insert = database.prepare(`insert into ${table} values (${columns.map(() => '?').join()})`);
      for (const row of tables[table] ?? [])
        insert.run(columns.map((column) => row[column] ?? (TEXT_COLUMNS.has(column) ? '' : 0)));
      insert.free();
    }
    database.exec(`${INDEXES} commit`);
    return database.export();
  } finally {
    database.close();
  }
}

function declared(column: string): string {
  if (column === 'id') return 'id integer primary key';
  return `${column} ${TEXT_COLUMNS.has(column) ? 'text' : 'integer'} not null`;
}
