import type { Day } from '../core/day.ts';
import type { History } from './history.ts';

/** For each node, the days on which its keys were shown: one entry for each key on each day. */
export function keysShownByNode(history: History, nodeIds: readonly string[]): Map<string, Day[]> {
  const days = new Map(nodeIds.map((id): [string, Day[]] => [id, []]));
  const counted = new Map<Day, Set<string>>();
  const revealed = history.unsettled.filter((event) => event.type === 'revealed');
  for (const showings of [history.answers, history.struck, revealed]) {
    for (const showing of showings) {
      const ofNode = showing.node === null ? undefined : days.get(showing.node);
      if (ofNode === undefined || (showing.type === 'verdict' && showing.verdict === 'unmarked')) continue;
      const day = showing.shown_on ?? showing.day;
      const questions = counted.get(day) ?? new Set();
      if (questions.size === 0) counted.set(day, questions);
      if (!questions.has(showing.question)) ofNode.push(day);
      questions.add(showing.question);
    }
  }
  return days;
}

export function keysShown(history: History, nodeId: string): Day[] {
  return keysShownByNode(history, [nodeId]).get(nodeId) ?? [];
}
