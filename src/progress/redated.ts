import type { AppliedEvent, IdentityEvent, Looked, Redated, Stamp, Undone } from '../core/model/event.ts';
import type { QuizEvent } from '../core/model/quiz-event.ts';

type Stamped = (QuizEvent | AppliedEvent | IdentityEvent | Looked | Undone) & Stamp;

/** Repairs events that a wrong clock dated in the future. Each gets the day of its `redated` event, and a time before that event. */
export function redater(all: readonly Stamped[]): <Kept extends Stamped>(events: readonly Kept[]) => readonly Kept[] {
  const corrections = all.filter((event) => event.type === 'redated');
  if (corrections.length === 0) return (events) => events;
  const undone = new Set(all.flatMap((event) => (event.type === 'undone' ? [event.apply] : [])));
  const byEvent = new Map<string, Redated & Stamp>();
  // If two devices made the repair, the earlier one holds.
  for (const correction of corrections.sort((a, b) => Number(a.at < b.at) - Number(a.at > b.at))) {
    if (!undone.has(correction.apply)) for (const id of correction.events) byEvent.set(id, correction);
  }
  return (events) =>
    events.map((event) => {
      const correction = byEvent.get(event.id);
      if (correction === undefined) return event;
      const { day } = correction;
      const at = event.at < correction.at ? event.at : new Date(Date.parse(correction.at) - 1).toISOString();
      return event.type === 'applied' && event.on > day ? { ...event, day, at, on: day } : { ...event, day, at };
    });
}
