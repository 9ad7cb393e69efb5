import * as z from 'zod/mini';
import type { QuizNode } from '../../../core/model/quiz-event.ts';
import { DEFAULT_SETTINGS } from '../../../core/model/settings.ts';
import { once } from '../../../core/once.ts';
import { type Placement, placementOf } from '../../../core/placement/placement.ts';
import { nodeIdOf, type QuizState, reserveOf } from '../../proctor/state.ts';
import { firstTries, leftUnanswered, tallyNodes } from '../../proctor/tally.ts';

const memoSchema = once(() =>
  z.object({ most: z.number(), map: z.array(z.object({ id: z.string(), buildsOn: z.array(z.number()) })) }),
);

/** What a placement keeps in its `memo`: its limit of questions, and its map. */
export type Memo = z.infer<ReturnType<typeof memoSchema>>;

export function memoOf({ started }: QuizState): Memo {
  return memoSchema().parse(started.memo);
}

export interface Try {
  node: string | null;
  earned: boolean;
}

export function triesOf(quiz: QuizState): Try[] {
  const left = leftUnanswered(quiz);
  const tries = firstTries(quiz).map(({ item, earned }) => ({ node: nodeIdOf(item), earned }));
  return left === null ? tries : [...tries, { node: nodeIdOf(left), earned: false }];
}

/** Where a placement stands after these tries. `nodes` has the topics in the order of the map. */
export function standingOf(quiz: QuizState, tries = triesOf(quiz)): Placement & { nodes: (QuizNode | undefined)[] } {
  const { nodes, pass_threshold = DEFAULT_SETTINGS.scheduling.pass_threshold } = quiz.started;
  const { map } = memoOf(quiz);
  const reserve = reserveOf(quiz).map(nodeIdOf);
  // These topics prove nothing today: their test comes too soon, or their pass would rest on voided questions.
  const unproven = tallyNodes(quiz, pass_threshold)
    .filter(({ unscored }) => unscored === 'disputed' || unscored === 'unfinished')
    .map(({ node }) => node.id);
  const barred = new Set([...quiz.tooSoon.keys(), ...unproven]);
  const topics = map.map(({ id, buildsOn }) => {
    if (barred.has(id)) return { buildsOn, right: 0, missed: 0, left: 0 };
    const own = tries.filter(({ node }) => node === id);
    const right = own.filter(({ earned }) => earned).length;
    return { buildsOn, right, missed: own.length - right, left: reserve.filter((node) => node === id).length };
  });
  return { ...placementOf(topics, pass_threshold), nodes: map.map(({ id }) => nodes.find((node) => node.id === id)) };
}
