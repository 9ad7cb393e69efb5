import { listAt } from '../core/list-at.ts';
import type { Imported, Stamp } from '../core/model/event.ts';
import type { LastingEvent } from '../progress/history.ts';
import type { QuestionHistory } from './events.ts';

/**
 * For a card that was imported, answered here, and removed by an undo: the `imported` event that the undo cancelled.
 * A new import proposes that event again with its old time, so the answers follow it and the card's memory is as it
 * was.
 */
export function revivedImports(
  events: readonly LastingEvent[],
  reviewed: readonly QuestionHistory[],
): (Imported & Stamp)[] {
  const undoneAt = new Map(events.flatMap((event) => (event.type === 'undone' ? [[event.apply, event.at]] : [])));
  if (undoneAt.size === 0) return [];
  const nodeOf = new Map(reviewed.map(({ question, node }) => [question, node]));
  const answeredAt = new Map<string | null, string[]>();
  for (const event of events) if (event.type === 'verdict') listAt(answeredAt, event.question).push(event.at);
  const imports = events.filter((event) => event.type === 'imported');
  const keyOf = ({ question, at }: Imported & Stamp): string => `${question} ${at}`;
  // An event that was revived before has several copies.
  const taken = new Set(imports.filter(({ apply }) => !undoneAt.has(apply)).map(keyOf));
  return imports.flatMap((event) => {
    const [node, until = ''] = [nodeOf.get(event.question), undoneAt.get(event.apply)];
    const wasBuiltOn = answeredAt.get(event.question)?.some((at) => at > event.at && at < until);
    if (node === undefined || !wasBuiltOn || taken.has(keyOf(event))) return [];
    taken.add(keyOf(event));
    return [{ ...event, node }];
  });
}
