import { type History, historyOf, type LastingEvent } from './history.ts';

/**
 * Hands on the files' events in stretches of whole days, oldest first, so that an answer need not outlive its day.
 * Returns the history without its answers; or null if the files do not divide so, and what was handed on is void.
 */
export function inStretches(
  files: Iterable<readonly LastingEvent[]>,
  take: (stretch: History) => void,
): History | null {
  const others: LastingEvent[] = [];
  let waiting: LastingEvent[] = [];
  let handedUntil = '';
  let waitingUntil = '';
  for (const events of files) {
    const { first, last } = spanOf(events);
    if (first !== null && first <= handedUntil) return null;
    if (first !== null && first > waitingUntil) {
      take(historyOf(waiting));
      waiting = [];
      handedUntil = waitingUntil;
    }
    if (last > waitingUntil) waitingUntil = last;
    for (const event of events) {
      // A rename changes the ids in stretches that are gone.
      if (event.type === 'renamed' || reachesOut(event, events)) return null;
      if (event.type !== 'verdict') others.push(event);
      if (isOrdered(event) || event.type === 'voided') waiting.push(event);
    }
  }
  take(historyOf(waiting));
  return historyOf(others);
}

/** The events whose order a fold over answers depends on. A finished quiz can bring a bonus. */
function isOrdered({ type }: LastingEvent): boolean {
  return type === 'verdict' || type === 'finished';
}

function spanOf(events: readonly LastingEvent[]): { first: string | null; last: string } {
  let first: string | null = null;
  let last = '';
  for (const event of events) {
    if (event.day === last || !isOrdered(event)) continue;
    if (first === null || event.day < first) first = event.day;
    if (event.day > last) last = event.day;
  }
  return { first, last };
}

/** Whether it replaces or cancels anything but a verdict of its own file. */
function reachesOut(event: LastingEvent, file: readonly LastingEvent[]): boolean {
  if (event.type === 'voided') return event.cancels.some((id) => !hasVerdict(file, id));
  return event.type === 'verdict' && event.replaces !== undefined && !hasVerdict(file, event.replaces);
}

function hasVerdict(file: readonly LastingEvent[], wanted: string): boolean {
  return file.some(({ type, id }) => id === wanted && type === 'verdict');
}
