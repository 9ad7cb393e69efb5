import type { Day } from '../../core/model/day.ts';
import type { Proposed, Redated, Renamed } from '../../core/model/event.ts';
import { lastPlausibleDay } from '../../core/schedule/clock.ts';
import { totalsOf } from '../../progress/fold.ts';
import { type LastingEvent, timelineOf } from '../../progress/history.ts';
import type { Totals } from '../../progress/totals.ts';
import type { Vault } from '../read/open.ts';
import { followed } from '../read/open.ts';
import type { Store } from '../store.ts';
import { stamp } from './file.ts';
import { eventsIn, evidenceNames, readEvidence } from './history.ts';

/** A day of study that has not come yet, if the evidence holds one. */
export function studyDayAhead({ days }: Totals, today: Day): Day | undefined {
  const limit = lastPlausibleDay(today);
  return [...days.keys()].find((day) => day > limit);
}

/** The `redated` event that moves to today every event that a wrong clock put far ahead. Empty if there is none. */
export function redatings({ store, today }: Vault, totals: Totals): Proposed<Redated>[] {
  if (studyDayAhead(totals, today) === undefined) return [];
  const limit = lastPlausibleDay(today);
  const ahead = timelineOf(allEvents(store)).filter(
    (event) => event.day > limit || (event.type === 'applied' && event.on > limit),
  );
  return [{ type: 'redated', events: ahead.map(({ id }) => id) }];
}

/** The vault as it will be read once these corrections are in its evidence, so that one repair can build on them. */
export function withCorrections(vault: Vault, corrections: readonly Proposed<Renamed | Redated>[]): Vault {
  if (corrections.length === 0) return vault;
  const stamped = corrections.map((event) => stamp(vault, { ...event, apply: '' }));
  const read = followed({ ...vault.evidence(), totals: totalsOf([...allEvents(vault.store), ...stamped]) }, vault);
  return { ...vault, evidence: () => read };
}

function allEvents(store: Store): LastingEvent[] {
  return eventsIn(readEvidence(store, evidenceNames(store)).files);
}
