import type { Settings } from '../../../core/model/settings.ts';
import type { Row } from './database.ts';
import { modelOf, type NoteType } from './note-types.ts';
import { FACTOR, MOST_SECONDS } from './review-log.ts';

interface Collection {
  /** The moment from whose local date due days count, in milliseconds. */
  created: number;
  now: Date;
  settings: Settings;
  types: Iterable<NoteType>;
  /** Each deck's id by its full name. */
  decks: ReadonlyMap<string, number>;
}

/** The id of the deck and of the preset that every collection has. */
const DEFAULT = 1;

/** The one row of `col`, which holds the settings, note types and decks as JSON. */
export function collectionRow({ created, now, settings, types, decks }: Collection): Row {
  const conf = {
    // Without it, Anki takes the log for that of its first scheduler, and shifts the buttons.
    schedVer: 2,
    creationOffset: new Date(created).getTimezoneOffset(),
    rollover: settings.day_starts_at,
    // By this key an import knows that the schedules are our own, and may be out of date.
    lstack: true,
  };
  const allDecks = new Map([['Default', DEFAULT], ...decks]);
  return {
    id: 1,
    crt: Math.floor(created / 1000),
    mod: now.getTime(),
    scm: now.getTime(),
    ver: 11,
    conf: JSON.stringify(conf),
    models: JSON.stringify(Object.fromEntries(Array.from(types, (type) => [type.id, modelOf(type)]))),
    decks: JSON.stringify(Object.fromEntries(Array.from(allDecks, ([name, id]) => [id, deckOf(name, id)]))),
    dconf: JSON.stringify({ [DEFAULT]: presetOf(settings) }),
    tags: '{}',
  };
}

function deckOf(name: string, id: number): object {
  const counts = { lrnToday: [0, 0], revToday: [0, 0], newToday: [0, 0], timeToday: [0, 0] };
  return { id, name, mod: 0, usn: 0, desc: '', dyn: 0, conf: DEFAULT, collapsed: false, ...counts };
}

function presetOf({ schedule, scheduling }: Settings): object {
  return {
    id: DEFAULT,
    name: 'Default',
    mod: 0,
    usn: 0,
    maxTaken: MOST_SECONDS,
    autoplay: true,
    replayq: true,
    timer: 0,
    desiredRetention: scheduling.retention,
    new: { delays: [1, 10], ints: [1, 4, 0], initialFactor: FACTOR, order: 1, perDay: schedule.new_cards_per_day },
    rev: { ease4: 1.3, ivlFct: 1, maxIvl: 36_500, perDay: 200 },
    lapse: { delays: [10], leechAction: 1, leechFails: 8, minInt: 1, mult: 0 },
  };
}
