import { fromUtf8 } from '../../core/bytes.ts';
import { LstackError } from '../../core/errors.ts';
import { hashText } from '../../core/hash.ts';
import type { Recorded } from '../../core/model/import-record.ts';
import { once } from '../../core/once.ts';
import type { AnkiSiblings } from '../../quiz/questions/stock.ts';
import { loadCache, saveCache } from '../cache-file.ts';
import type { Store } from '../store.ts';
import { ifReadable, versionOf } from './files.ts';
import { readImportRecord, recordPaths } from './import-records.ts';

const CACHE_NAME = 'siblings.json';
/** Fewer entries than this are read in a few milliseconds, so they are not worth a cache. */
const QUICKLY_READ = 500;
/** The most templates of a note type that are tried, for a record that does not name each card's note. */
const MOST_TEMPLATES = 20;

/** Which cards came from one Anki note, by the records of the imports. */
export function ankiSiblingsOf(store: Store): AnkiSiblings {
  const paths = once(() => recordPaths(store));
  const version = once(() =>
    hashText(
      paths()
        .map((path) => path + versionOf(store, path))
        .join(),
    ),
  );
  const notes = once((): Map<string, string> => {
    if (paths().length === 0) return new Map();
    const cached = loadCache(store, CACHE_NAME, version());
    if (cached) return new Map(JSON.parse(fromUtf8(cached)));
    const entries = paths().flatMap((path) => entriesAt(store, path));
    const found = notesOf(entries);
    if (entries.length > QUICKLY_READ)
      saveCache(store, CACHE_NAME, new TextEncoder().encode(JSON.stringify([...found])), version());
    return found;
  });
  return { version, noteOf: (blockId) => notes().get(blockId) };
}

/** A damaged record must not stop a review. The next import reports it. */
function entriesAt(store: Store, path: string): Recorded[] {
  try {
    return Object.values(ifReadable(() => readImportRecord(store, path)) ?? {}).flat();
  } catch (error) {
    if (error instanceof LstackError && error.code === 'unreadable') return [];
    throw error;
  }
}

/**
 * The hash of the note's GUID, by the block id of each card that has a sibling. A record names the GUID with the
 * first template's card. The block id of another template's card is the hash of the GUID, `#` and the template's number.
 */
function notesOf(entries: readonly Recorded[]): Map<string, string> {
  const notes = new Map<string, string>();
  const unnamed = new Set<string>();
  for (const { id, anki, note } of entries) {
    if (id !== undefined && note !== undefined) notes.set(id, hashText(note));
    else if (id !== undefined && anki === undefined) unnamed.add(id);
  }
  const firsts = entries.flatMap(({ id, anki }) => (id !== undefined && anki ? { id, guid: anki.guid } : []));
  for (let template = 2; template <= MOST_TEMPLATES && unnamed.size > 0; template += 1) {
    for (const { id, guid } of firsts) {
      const sibling = hashText(`${guid}#${template}`);
      if (unnamed.delete(sibling)) notes.set(id, hashText(guid)).set(sibling, hashText(guid));
    }
  }
  return notes;
}
