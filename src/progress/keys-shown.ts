import type { Day } from '../core/model/day.ts';
import type { Looked, Stamp } from '../core/model/event.ts';
import type { Answer } from './history.ts';

export interface KeysShown {
  /** How many of a node's keys were shown on each day. */
  byNode: Map<string, Map<Day, number>>;
  /** For the latest days, which questions were counted already: a key counts once a day. */
  counted: Map<Day, Set<string>>;
  /**
   * By node, the cards that its latest review showed. These keys keep a test from counting on that day only. Otherwise
   * a learner who reviews daily could never take a test that counts.
   */
  reviewed: Map<string, { day: Day; questions: Set<string> }>;
}

type Showing = Pick<Answer, 'node' | 'question' | 'day' | 'shown_on'> & { style?: string };

export function showKey(keys: KeysShown, showing: Showing): void {
  if (showing.node === null) return;
  const day = showing.shown_on ?? showing.day;
  if (showing.style === 'review') {
    const latest = keys.reviewed.get(showing.node);
    if (latest !== undefined && latest.day >= day) latest.questions.add(showing.question);
    else keys.reviewed.set(showing.node, { day, questions: new Set([showing.question]) });
    return;
  }
  let questions = keys.counted.get(day);
  if (questions === undefined) {
    for (const past of keys.counted.keys()) if (past < showing.day) keys.counted.delete(past);
    questions = new Set();
    keys.counted.set(day, questions);
  }
  if (!questions.has(showing.question)) countKey(keys, showing.node, day);
  questions.add(showing.question);
}

/** Caps the count in a `looked` event, as `keysShown` makes an array entry for each key. No test is this long. */
const MOST_KEYS_OF_A_LOOK = 1000;

export function addLook(shown: KeysShown, { node, question, keys, day }: Looked & Stamp): void {
  if (question !== undefined) showKey(shown, { node, question, day });
  else if (keys > 0) countKey(shown, node, day, Math.min(keys, MOST_KEYS_OF_A_LOOK));
}

export function countKey({ byNode }: KeysShown, node: string, day: Day, count = 1): void {
  const days = byNode.get(node) ?? new Map<Day, number>();
  byNode.set(node, days.set(day, (days.get(day) ?? 0) + count));
}

/** The days on which a node's keys were shown: one entry for each key on each day. */
export function keysShown({ keys }: { keys: KeysShown }, nodeId: string, today: Day): Day[] {
  const days: Day[] = [];
  for (const [day, count] of keys.byNode.get(nodeId) ?? []) for (let key = 0; key < count; key += 1) days.push(day);
  const reviewed = keys.reviewed.get(nodeId);
  if (reviewed?.day !== today) return days;
  for (const question of reviewed.questions) if (!keys.counted.get(today)?.has(question)) days.push(today);
  return days;
}
