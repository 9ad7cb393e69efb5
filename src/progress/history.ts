import type { Applied, AppliedEvent, CarriedOver, Imported, Renamed, Stamp, Undone } from '../core/event.ts';
import type { EventOf, Verdict } from '../core/quiz-event.ts';
import { follower, standingRenames } from './renames.ts';

export type Answer = EventOf<'verdict'> & Stamp;

/** The events that matter beyond their own quiz. */
export type LastingEvent = (
  | EventOf<'verdict' | 'voided' | 'finished' | 'asked' | 'revealed' | 'preference'>
  | AppliedEvent
  | Undone
) &
  Stamp;

/** All the evidence of a vault. Every list is in the order in which things happened. */
export interface History {
  /** One for each attempt that still stands. */
  answers: Answer[];
  /** Answers to questions that were voided afterwards. They count for nothing, but their keys were seen. */
  struck: Answer[];
  /** Questions that were shown, or revealed, and got no verdict. */
  unsettled: (EventOf<'asked' | 'revealed'> & Stamp)[];
  voided: (EventOf<'voided'> & Stamp)[];
  finished: (EventOf<'finished'> & Stamp)[];
  applied: (Applied & Stamp)[];
  imported: (Imported & Stamp)[];
  balances: (CarriedOver & Stamp)[];
  /** The other lists have followed these already. */
  renames: (Renamed & Stamp)[];
  /** The latest value of each. */
  preferences: Map<string, string | null>;
}

/** Files from several devices merge here: repeated ids are dropped, and the order of the files does not matter. */
export function historyOf(events: readonly LastingEvent[]): History {
  const replaced = new Set<string>();
  const cancelled = new Set<string>();
  const undone = new Set<string>();
  const renamed: (Renamed & Stamp)[] = [];
  for (const event of events) {
    if (event.type === 'verdict' && event.replaces !== undefined) replaced.add(event.replaces);
    else if (event.type === 'voided') for (const id of event.cancels) cancelled.add(id);
    else if (event.type === 'undone') undone.add(event.apply);
    else if (event.type === 'renamed') renamed.push(event);
  }
  const renames = standingRenames(renamed, undone);
  const current = renames.length === 0 ? events : events.map(follower(renames));
  const history: History = {
    answers: [],
    struck: [],
    unsettled: [],
    voided: [],
    finished: [],
    applied: [],
    imported: [],
    balances: [],
    renames,
    preferences: new Map(),
  };
  for (const event of isInOrder(current) ? current : withoutRepeats(current.toSorted(byTime))) {
    if (holds(replaced, event.id) || ('apply' in event && undone.has(event.apply))) continue;
    if (event.type === 'verdict') (holds(cancelled, event.id) ? history.struck : history.answers).push(event);
    else if (event.type === 'asked' || event.type === 'revealed') history.unsettled.push(event);
    else if (event.type === 'voided') history.voided.push(event);
    else if (event.type === 'finished') history.finished.push(event);
    else if (event.type === 'applied') history.applied.push(event);
    else if (event.type === 'imported') history.imported.push(event);
    else if (event.type === 'balance') history.balances.push(event);
    else if (event.type === 'preference') history.preferences.set(event.name, event.value);
  }
  return history;
}

/** The answers that count toward progress: each question's first attempt on each day. */
export function firstAttempts({ answers }: { answers: readonly Answer[] }): Answer[] {
  const lastDay = new Map<string, string>();
  return answers.filter(({ question, day, verdict }) => {
    if (verdict === 'unmarked' || lastDay.get(question) === day) return false;
    lastDay.set(question, day);
    return true;
  });
}

/** A slip loses its point, but is no mistake about the subject. */
export function isMiss(verdict: Verdict): boolean {
  return verdict === 'incorrect' || verdict === 'partial' || verdict === 'skipped';
}

/** Strictly, so that none can be a repeat. */
function isInOrder(events: readonly LastingEvent[]): boolean {
  let day = '';
  let at = '';
  for (const event of events) {
    if (event.day === day ? event.at <= at : event.day < day) return false;
    ({ day, at } = event);
  }
  return true;
}

/** The copies of an event bear the same time, so only the ids within one moment need comparing. */
function withoutRepeats(sorted: readonly LastingEvent[]): LastingEvent[] {
  let first: LastingEvent | undefined;
  let met: Set<string> | null = null;
  return sorted.filter((event) => {
    if (event.at !== first?.at) {
      first = event;
      met = null;
      return true;
    }
    met ??= new Set([first.id]);
    return !met.has(event.id) && met.add(event.id);
  });
}

/** These sets are mostly empty, and then no id has to be hashed. */
function holds(ids: ReadonlySet<string>, id: string): boolean {
  return ids.size > 0 && ids.has(id);
}

function byTime(a: Stamp, b: Stamp): number {
  if (a.day !== b.day) return a.day < b.day ? -1 : 1;
  if (a.at === b.at) return 0;
  return a.at < b.at ? -1 : 1;
}
