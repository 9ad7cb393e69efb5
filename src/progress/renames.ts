import type { Renamed, Stamp } from '../core/event.ts';

const QUIZ_TIME = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d{3})Z/;

/** The renames that no undo has cancelled, each once, oldest first. */
export function standingRenames(found: readonly (Renamed & Stamp)[], undone: ReadonlySet<string>): (Renamed & Stamp)[] {
  const once = new Map(found.filter(({ apply }) => !undone.has(apply)).map((event) => [event.id, event]));
  return [...once.values()].sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at));
}

/** The id today of what a quiz calls `id`. */
export function idSinceQuiz(renames: readonly (Renamed & Stamp)[], quiz: string, id: string): string {
  const began = startOf(quiz) ?? '';
  return renames.reduce((name, rename) => (rename.at > began ? renamed(name, rename) : name), id);
}

/**
 * Gives an event the ids that its nodes and questions have today. Only later renames count, as an id can be used again.
 * A quiz keeps the ids that it began with, so all its events are as old as its start.
 */
export function follower(renames: readonly (Renamed & Stamp)[]): <Event extends Stamp>(event: Event) => Event {
  const later = renames.map(() => new Map<string, string>());
  let quiz: string | undefined;
  let began: string | null = null;
  return <Event extends Stamp>(event: Event): Event => {
    const own = 'quiz' in event && typeof event.quiz === 'string' ? event.quiz : undefined;
    if (own !== quiz) [quiz, began] = [own, typeof own === 'string' ? startOf(own) : null];
    const time = began ?? event.at;
    const first = renames.findIndex(({ at }) => at > time);
    const known = later[first];
    if (known === undefined) return event;
    const follow = (id: string): string => {
      const today = known.get(id) ?? renames.slice(first).reduce(renamed, id);
      known.set(id, today);
      return today;
    };
    const copy = { ...event };
    if ('node' in copy && typeof copy.node === 'string') copy.node = follow(copy.node);
    if ('question' in copy && typeof copy.question === 'string') copy.question = follow(copy.question);
    if ('parallel' in copy && typeof copy.parallel === 'string') copy.parallel = follow(copy.parallel);
    if ('scope' in copy && typeof copy.scope === 'string') copy.scope = follow(copy.scope);
    return copy;
  };
}

/** A question's id begins with its node's. */
function renamed(id: string, { from, to }: Renamed): string {
  return id === from || id.startsWith(`${from}#`) ? to + id.slice(from.length) : id;
}

/** Spelt as an event's `at`. */
function startOf(quiz: string): string | null {
  return QUIZ_TIME.exec(quiz)?.[0].replace(QUIZ_TIME, '$1-$2-$3T$4:$5:$6.$7Z') ?? null;
}
